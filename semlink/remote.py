"""The same workers on a Dask cluster.

A Dask worker runs tasks in threads, for as long as it lives. Batches need a main thread, for the wikitext parser's
timer, and a process that is replaced now and then. So each busy thread hands its batch to a process of its own.
"""

import logging
import multiprocessing
import os
import pickle
import re
import socket
import threading
import uuid
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from semlink.errors import InputError, WorkerError
from semlink.workers import Batch, Pending, Result, Workers

CONNECT_SECONDS = 10
WORKER_SECONDS = 60  # how long a cluster may be without any
IDLE_SECONDS = 30  # before a worker's process gives its memory back
RETRIES = 2  # of a batch whose process died; Dask itself repeats those of a dead worker

_ADDRESS = re.compile(r"(\w+://)?([\w.-]+|\[[\da-fA-F:]+\]):\d{1,5}")
_AGAIN = "Nothing that was stored is lost: run the same command again"


def workers_for(count: int | None, cluster: str | None, folder: Path, *, write: bool = False) -> Workers:
    """Local processes, unless there is a scheduler's address. `folder` is what a cluster's workers must see."""
    return Workers(count) if cluster is None else RemoteWorkers(count, cluster, _Run(folder, write, _edition()))


@cache
def _edition() -> str:
    """The version, and a digest that tells two checkouts of it apart."""
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return f"{version('semlink')} ({blake2b(b''.join(map(Path.read_bytes, sources)), digest_size=4).hexdigest()})"


@dataclass(frozen=True)
class _Run:
    """One command, as its workers know it."""

    folder: Path
    write: bool
    edition: str
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def check(self) -> None:
        worker = f"The cluster's worker on {socket.gethostname()}"
        if _edition() != self.edition:
            raise WorkerError(
                f"{worker} has semlink {_edition()}, and this command {self.edition}. "
                "Install the same one everywhere, and restart the workers."
            )
        if not os.access(self.folder, os.R_OK | os.W_OK * self.write):
            raise WorkerError(
                f"{worker} cannot {'write to' if self.write else 'read'} {self.folder}. "
                "Mount the home at the same path on every machine, or leave out --cluster."
            )


class RemoteWorkers(Workers):
    def __init__(self, count: int | None, address: str, run: _Run) -> None:
        super().__init__(count)
        if not _ADDRESS.fullmatch(address):
            raise InputError(f'"{address}" is not a Dask scheduler\'s address. Give one like tcp://localhost:8786.')
        try:
            import distributed
        except ImportError as error:
            raise InputError(f"--cluster needs an extra ({error}). Run: pip install 'semlink[cluster]'") from error
        for name in ("distributed", "distributed.client"):  # failures reach the user once, as a WorkerError
            logging.getLogger(name).setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", "Sending large graph")  # a long document is a large batch
        self._address, self._run = address, run
        self._client: Any
        try:
            dask: Any = distributed  # it has few annotations
            self._client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError) as error:
            raise WorkerError(
                f"No Dask scheduler answers at {address} ({error}). Start one, or correct --cluster."
            ) from error
        try:
            with self._explained():
                self._await_workers()
                # The scheduler reads each task, so it too must be able to import this module.
                for everywhere in (self._client.run_on_scheduler, self._client.run):
                    everywhere(resolve_name, f"{__name__}:RETRIES")
                self._client.run(run.check)
        except BaseException:
            self._client.close()
            raise

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def map(self, function: Callable[[Batch], Result], batches: Iterable[Batch], ahead: int = 0) -> Iterator[Result]:
        with self._explained():
            yield from super().map(function, batches, ahead)

    @property
    def _alone(self) -> bool:
        return False

    def _capacity(self) -> int:
        """Workers may join and leave."""
        return int(sum(self._client.nthreads().values()))

    def _submit(self, function: Callable[[Batch], Result], batch: Batch) -> Pending[Result]:
        # As bytes, which Dask neither searches for tasks nor needs the pipeline's imports for.
        call = pickle.dumps((function, batch))
        future = self._client.submit(_delegate, self._run, call, pure=False, retries=RETRIES)

        def result() -> Result:
            while True:
                try:
                    answer: Result = pickle.loads(future.result(timeout=CONNECT_SECONDS))
                    return answer
                except TimeoutError:
                    self._await_workers()

        return result

    def _await_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError as error:
            raise WorkerError(
                f"The cluster at {self._address} has had no worker for {WORKER_SECONDS} s. "
                f"{_AGAIN} once `dask worker {self._address}` runs."
            ) from error

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except ImportError as error:
            raise WorkerError(
                f"A machine of the cluster at {self._address} lacks a package ({error}). "
                "Install this semlink, with its extras, for its scheduler and all its workers."
            ) from error
        except KilledWorker as error:
            raise WorkerError(f"Several workers died on one batch, perhaps for lack of memory. {_AGAIN}.") from error
        except Exception as error:  # Dask has many for a lost connection, and some are plain
            if self._client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise WorkerError(f"The Dask scheduler at {self._address} went away. {_AGAIN} once it is back.") from error


# On a Dask worker: each run's idle processes, with the timer that ends each.
_idle: dict[str, dict[Workers, threading.Timer]] = defaultdict(dict)
_lock = threading.Lock()


def _delegate(run: _Run, call: bytes) -> bytes:
    run.check()  # a worker may have joined since the start
    # Dask's workers are daemons, which may have no children, lest those outlive them. These follow their parent.
    multiprocessing.current_process().daemon = False
    with _lock:
        process, timer = _idle[run.id].popitem() if _idle[run.id] else (Workers(1), None)
    if timer:
        timer.cancel()
    try:
        return process.apart(_answer, call)
    finally:
        with _lock:
            _idle[run.id][process] = timer = threading.Timer(IDLE_SECONDS, _retire, (run, process))
            timer.daemon = True
            timer.start()


def _retire(run: _Run, process: Workers) -> None:
    with _lock:
        idle = _idle[run.id].pop(process, None)
    if idle:
        process.stop()


def _answer(call: bytes) -> bytes:
    function, batch = pickle.loads(call)
    return pickle.dumps(function(batch))

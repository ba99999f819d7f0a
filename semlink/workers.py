"""Pure functions over batches, run on all cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import chain, islice
from typing import Self, TypeVar

import psutil

from semlink.errors import WorkerError
from semlink.process import take_over

Batch = TypeVar("Batch")
Result = TypeVar("Result")
Pending = Callable[[], Result]  # waits for it

# clingo never frees a symbol, so a worker grows with every batch that it solves, until it is replaced.
BATCHES_A_WORKER = 100


def cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


class Workers:
    """Processes that start when first needed: a job of one batch is quicker in the caller."""

    def __init__(self, count: int | None = None) -> None:
        self.count = count or cores()
        self._pool: ProcessPoolExecutor | None = None
        self._submitted = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """Give the processes' memory back. The next `map` starts new ones."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def map(self, function: Callable[[Batch], Result], batches: Iterable[Batch], ahead: int = 0) -> Iterator[Result]:
        """Results in order. Only a few batches, or `ahead`, are read ahead, so memory does not grow with the job."""
        remaining = iter(batches)
        first = list(islice(remaining, 2))
        if self._alone or len(first) < 2:
            yield from map(function, chain(first, remaining))
            return
        running: deque[Pending[Result]] = deque()
        with self._watched():
            for batch in chain(first, remaining):
                running.append(self._submit(function, batch))
                if len(running) > max(3 * self._capacity(), ahead):
                    yield running.popleft()()
            while running:
                yield running.popleft()()

    def apart(self, function: Callable[[Batch], Result], batch: Batch) -> Result:
        """One batch, never in the caller."""
        with self._watched():
            return self._submit(function, batch)()

    @property
    def _alone(self) -> bool:
        return self.count == 1

    def _capacity(self) -> int:
        return self.count

    def _submit(self, function: Callable[[Batch], Result], batch: Batch) -> Pending[Result]:
        return self._fresh_pool().submit(function, batch).result

    @contextmanager
    def _watched(self) -> Iterator[None]:
        try:
            yield
        except BrokenProcessPool as error:
            self.stop()
            raise WorkerError(
                "A worker process died, perhaps for lack of memory. "
                "Run the command again with fewer --workers, or with fewer threads in a cluster's workers."
            ) from error

    def _fresh_pool(self) -> ProcessPoolExecutor:
        """The executor's own `max_tasks_per_child` can hang in Python 3.11."""
        if self._pool is None or self._submitted >= BATCHES_A_WORKER * self.count:
            if self._pool:
                self._pool.shutdown()  # what it was given is finished first
            # Neither database driver survives a fork.
            self._pool = ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), _follow_parent)
            self._submitted = 0
        self._submitted += 1
        return self._pool


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it ends, however it ends."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    take_over()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()

"""A graph in memory that serves many small jobs, each in a transaction that is rolled back.

For a short text, making tables, planning statements and committing each one cost more than all the rest of linking.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from semlink.errors import GraphError
from semlink.graph.embedded import Embedded
from semlink.graph.engine import Engine

MOST_JOBS = 200  # then the graph is made anew, since Ladybug does not give all its memory back


class _Scratch(Embedded):
    def __init__(self) -> None:
        super().__init__()
        self._connection.set_max_threads_for_exec(1)
        self.jobs = 0
        self.prepare()

    @contextmanager
    def job(self) -> Iterator[None]:
        self.jobs += 1
        self._write("begin", "BEGIN TRANSACTION", {})
        self._in_transaction = True
        try:
            yield
        finally:
            with suppress(GraphError):  # a failed statement has rolled back already
                self._write("rollback", "ROLLBACK", {})

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """The job's own stands for it."""
        yield

    def _execute(self, cypher: str, parameters: dict[str, Any]) -> Any:
        """Plans are kept, except that of a statement that loads rows, which is bound to its table."""
        plans = self._connection._pybind_implicit_prepared_cache
        try:
            return self._connection.execute(cypher, parameters)
        finally:
            if "rows" in parameters:
                for key in [key for key in plans if "$rows" in key[0]]:
                    del plans[key]


_idle: dict[int, _Scratch] = {}  # by process, since a graph does not survive a fork


@contextmanager
def scratch_graph() -> Iterator[Engine]:
    """Empty, and with the schema."""
    graph = _idle.pop(os.getpid(), None) or _Scratch()
    try:
        with graph.job():
            yield graph
    except BaseException:
        graph.close()
        raise
    if graph.jobs >= MOST_JOBS or _idle.setdefault(os.getpid(), graph) is not graph:
        graph.close()

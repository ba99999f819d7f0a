"""A user's own Cypher."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from semlink.errors import InputError
from semlink.graph.store import open_store
from semlink.home import Home
from semlink.progress import SILENT, Progress


@contextmanager
def query(
    home: Home, cypher: str, *, write: bool = False, graph: str | None = None, progress: Progress = SILENT
) -> Iterator[tuple[list[str], Iterator[list[Any]]]]:
    """The columns and rows. Unless `write` is set, the database itself refuses any change."""
    if not cypher.strip():
        raise InputError('The query is empty. Try "MATCH (c:Cluster) RETURN c.label LIMIT 10".')
    with open_store(home, graph, write=write, progress=progress) as store:
        yield store.engine.ask(cypher, write=write)

"""A home's graph, opened under the home's lock, checked to be the home's own, and with no work left half done."""

import os
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from semlink.arrays import Ints
from semlink.errors import GraphError, InputError
from semlink.graph.engine import Engine, column
from semlink.graph.record import Record, read_record, write_record
from semlink.graph.schema import mention_range
from semlink.home import EMBEDDED, LOCAL, Home
from semlink.progress import SILENT, Progress

_SCHEMES = tuple(f"{base}{security}" for base in ("bolt", "neo4j") for security in ("", "+s", "+ssc"))
_EDGES_A_DOCUMENT = 1_000


def connect(home: Home, address: str, *, write: bool) -> Engine:
    """Engines are imported here, so that a command pays only for the one it uses."""
    if address == EMBEDDED:
        from semlink.graph.embedded import Embedded

        return Embedded(home.embedded_graph, write=write)
    from semlink.graph.bolt import Bolt

    if address == LOCAL:
        from semlink.graph.server import USER, LocalServer

        if not (access := LocalServer(home.server).running()):
            raise GraphError(f"The Neo4j of the home {home.path} is not running. Run `semlink neo4j start`.")
        return Bolt(LOCAL, access.uri, USER, access.password, None)
    if "@" in address:
        raise InputError("The graph's address holds a user or password. Put them in NEO4J_USERNAME and NEO4J_PASSWORD.")
    if address.partition("://")[0] not in _SCHEMES or not _well_formed(address):
        raise InputError(f'"{address}" is not a graph. Give embedded, local, or an address like bolt://localhost:7687.')
    user, password, database = (os.environ.get(f"NEO4J_{name}") for name in ("USERNAME", "PASSWORD", "DATABASE"))
    return Bolt(address, address, user or "neo4j", password, database or None)


def _well_formed(address: str) -> bool:
    with suppress(ValueError):
        return bool(urlsplit(address).hostname) and urlsplit(address).port != 0
    return False


class Store:
    def __init__(self, home: Home, engine: Engine) -> None:
        self.home, self.engine = home, engine
        own = Record(home.state.id, f"{socket.gethostname()}:{home.path}")
        self.record = read_record(engine) or own
        # A home that was moved keeps its id, and one that was deleted and made again keeps its place.
        if self.record.home != own.home and self.record.place != own.place and engine.address != EMBEDDED:
            raise GraphError(
                f"The database at {engine.address} belongs to the home {self.record.place}. "
                "Use that home, or give this one a database of its own."
            )
        self.record = replace(self.record, home=own.home, place=own.place)

    def note(self, **changes: Any) -> None:
        self.record = write_record(self.engine, replace(self.record, **changes))

    @contextmanager
    def settling(self, progress: Progress) -> Iterator[None]:
        """Work after which the graph is settled, whether it succeeds or not."""
        try:
            yield
        except BaseException:
            with suppress(GraphError):  # the next command settles it
                self.record = read_record(self.engine) or self.record
                self.settle(progress)
            raise
        self.settle(progress)

    def settle(self, progress: Progress) -> None:
        """Finish what was committed, and undo what was not. Safe to repeat after a crash."""
        if self.record.loading:
            from semlink.graph.inventory import sweep

            switched = self.home.state.build == self.record.loading
            build = self.record.loading if switched else self.record.build
            if self.record.build or not switched:
                sweep(self.engine, build, self.record.edges, progress)
            self.note(build=build, loading=0)
        if self.record.linking:
            stale = self.engine.run("corpus/stale_documents", finished=self.record.documents)
            self._delete_documents(column(stale, "document"), progress)
            self.note(linking=False)

    def remove_corpus(self, name: str, progress: Progress) -> None:
        self._delete_documents(column(self.engine.run("corpus/documents", corpus=name), "document"), progress)

    def _delete_documents(self, documents: Ints, progress: Progress) -> None:
        engine, stale = self.engine, np.sort(documents)
        step = engine.rows_at_once // _EDGES_A_DOCUMENT + 1
        runs = [run.tolist() for run in np.split(stale, np.flatnonzero(np.diff(stale) > 1) + 1)]
        ranges = [(first, min(first + step, run[-1] + 1)) for run in runs for first in run[::step]]
        if ranges:
            with progress.stage("Removing documents that were replaced or left unfinished", len(stale)) as advance:
                for first, last in ranges:
                    engine.change(
                        "corpus/delete_documents",
                        first_document=first,
                        last_document=last,
                        **mention_range(first, last),
                    )
                    advance(last - first)
        for ids in engine.id_ranges(int(column(engine.run("corpus/count_clusters"), "clusters")[0])):
            engine.change("corpus/delete_empty_clusters", **ids)


@contextmanager
def open_store(home: Home, address: str | None, *, write: bool, progress: Progress = SILENT) -> Iterator[Store]:
    """The graph that holds the home's current inventory."""
    home.inventory()
    with home.locked(exclusive=write):
        state = home.state
        address = address or state.graph
        elsewhere = GraphError(
            f"The graph {address} does not hold this home's inventory, which was loaded into {state.graph}. "
            f"Use that graph, or run `semlink ingest` again with --graph {address}."
        )
        if address == EMBEDDED and not home.embedded_graph.exists():
            raise elsewhere
        with closing(connect(home, address, write=write)) as engine:
            store = Store(home, engine)
            if state.build not in (store.record.build, store.record.loading):
                raise elsewhere
            if write:
                store.settle(progress)
            if not store.record.unsettled:
                yield store
                return
    # A writer died, and a reader must not see what it left.
    with open_store(home, address, write=True, progress=progress):
        pass
    with open_store(home, address, write=False, progress=progress) as store:
        yield store

"""Copy a home's graph to the other engine, and switch to it once it is whole."""

import shutil
from contextlib import closing
from dataclasses import dataclass, replace

from semlink.errors import GraphError, InputError
from semlink.graph.copying.bolt import BoltSource, BoltTarget
from semlink.graph.copying.embedded import EmbeddedSource, EmbeddedTarget
from semlink.graph.copying.parts import Columns
from semlink.graph.copying.survey import survey
from semlink.graph.copying.transfer import transfer
from semlink.graph.embedded import Embedded
from semlink.graph.record import PARTIAL, SPARE, write_record
from semlink.graph.store import Store, connect, open_store
from semlink.home import EMBEDDED, Home
from semlink.progress import SILENT, Progress


@dataclass(frozen=True)
class Copied:
    source: str
    nodes: int
    edges: int


def copy_graph(home: Home, address: str, progress: Progress = SILENT) -> Copied | None:
    """Nothing if the home uses that graph already."""
    # An ingest that is under way would switch back to the graph that it began with.
    with home.building(), open_store(home, None, write=True, progress=progress) as store:
        if address == (source := home.state.graph):
            return None
        if EMBEDDED not in (source, address):
            raise InputError(
                f"This home uses the Neo4j {source}, and a copy goes between Neo4j and the embedded graph. "
                f"Run `semlink copy {EMBEDDED}` first."
            )
        columns = _to_embedded(store, progress) if address == EMBEDDED else _to_neo4j(store, address, progress)
        store.note(copy=SPARE)
        home.remember(graph=address)
    with open_store(home, None, write=True, progress=progress):  # which makes the new graph no spare
        nodes = sum(part.count for part in columns if not part.ends)
        return Copied(source, nodes, sum(part.count for part in columns) - nodes)


def _to_neo4j(store: Store, address: str, progress: Progress) -> Columns:
    with closing(connect(store.home, address, write=True)) as engine:
        _check_replaceable(Store(store.home, engine), "Remove semlink's nodes from it, or use another database.")
        with progress.stage("Checking that everything can be carried"):
            columns = survey(source := EmbeddedSource(store.engine))
        transfer(source, BoltTarget(engine, replace(store.record, copy=PARTIAL), progress), columns, progress)
        write_record(engine, replace(store.record, copy=SPARE))
    return columns


def _to_embedded(store: Store, progress: Progress) -> Columns:
    path, drafts = store.home.embedded_graph, store.home.path / "graph.copying"
    if path.exists():
        # Opened for writing, it takes in its log, which must not be replayed onto the new file.
        with closing(Embedded(path)) as old:
            _check_replaceable(Store(store.home, old), f"Move {path} away, and copy again.")
    with progress.stage("Checking that everything can be carried"):
        columns = survey(source := BoltSource(store.engine))
    shutil.rmtree(drafts, ignore_errors=True)
    drafts.mkdir()
    try:
        with closing(Embedded(drafts / path.name)) as engine:
            transfer(source, EmbeddedTarget(engine, columns), columns, progress)
            write_record(engine, replace(store.record, copy=SPARE))
            engine.ask("CHECKPOINT", write=True)
        (drafts / path.name).replace(path)
    finally:
        shutil.rmtree(drafts)
    return columns


def _check_replaceable(target: Store, remedy: str) -> None:
    record = target.record
    if not record.copy and (record.build or record.loading):
        raise GraphError(
            f"The graph {target.engine.address} holds an earlier ingest of this home and its corpora, "
            f"which a copy would replace. {remedy}"
        )

"""LadybugDB, in a file of the home or in memory."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import ladybug
import pyarrow as pa

from semlink.errors import GraphError
from semlink.graph.engine import READ_ONLY_REMEDY, Engine, assignments
from semlink.graph.schema import EDGES, INT, KEY, NODES
from semlink.home import EMBEDDED

BUFFER_POOL_BYTES = 1500 << 20


class Embedded(Engine):
    address = EMBEDDED
    rows_at_once = 3_000_000

    def __init__(self, path: Path | None = None, *, write: bool = True) -> None:
        pool_bytes = (
            BUFFER_POOL_BYTES if path else 0
        )  # a graph in memory has no disk to spill to, and takes what it needs
        try:
            # A record that a crash cut short was never committed, so the log is replayed up to it.
            self._database = ladybug.Database(
                path, buffer_pool_size=pool_bytes, read_only=not write, throw_on_wal_replay_failure=False
            )
        except RuntimeError as error:
            raise GraphError(f"The embedded graph {path} cannot be opened: {error}") from error
        self._connection = ladybug.Connection(self._database)

    def prepare(self) -> None:
        with self.transaction():
            for label, properties in NODES.items():
                columns = ", ".join([f"{KEY} {INT} PRIMARY KEY", *map(" ".join, properties.items())])
                self._write(label, f"CREATE NODE TABLE IF NOT EXISTS {label}({columns})", {})
            for kind, edge in EDGES.items():
                columns = ", ".join([f"FROM {edge.source} TO {edge.target}", *map(" ".join, edge.properties.items())])
                self._write(kind, f"CREATE REL TABLE IF NOT EXISTS {kind}({columns})", {})

    def prepared(self) -> bool:
        return bool(len(self._read("tables", "CALL show_tables() RETURN name", {})))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._write("begin", "BEGIN TRANSACTION", {})
        try:
            yield
        except BaseException:
            with suppress(GraphError):  # a failed statement has rolled back already
                self._write("rollback", "ROLLBACK", {})
            raise
        self._write("commit", "COMMIT", {})

    def ask(
        self, cypher: str, parameters: dict[str, Any] | None = None, *, write: bool
    ) -> tuple[list[str], Iterator[list[Any]]]:
        try:
            result = self._execute(cypher, parameters or {})
        except RuntimeError as error:
            raise GraphError(READ_ONLY_REMEDY if "read-only" in str(error) else f"The query failed. {error}") from error
        return result.get_column_names(), ([_plain(value) for value in row] for row in result)

    def close(self) -> None:
        self._connection.close()
        self._database.close()

    def _execute(self, cypher: str, parameters: dict[str, Any]) -> Any:
        result = self._connection.execute(cypher, parameters)
        return result[-1] if isinstance(result, list) else result

    def _named(self, name: str, cypher: str, parameters: dict[str, Any]) -> Any:
        try:
            return self._execute(cypher, parameters)
        except RuntimeError as error:
            raise GraphError(f"The embedded graph failed in {name}: {error}") from error

    def _read(self, name: str, cypher: str, parameters: dict[str, Any]) -> pa.Table:
        return self._named(name, cypher, parameters).get_as_arrow(chunk_size=100_000)

    def _write(self, name: str, cypher: str, parameters: dict[str, Any]) -> None:
        self._named(name, cypher, parameters).close()

    def _add_nodes(self, label: str, nodes: pa.Table) -> None:
        self._write(label, f"COPY {label}({', '.join(nodes.column_names)}) FROM $rows", {"rows": _packed(nodes)})

    def _update_nodes(self, label: str, nodes: pa.Table) -> None:
        renamed = nodes.rename_columns([f"new_{name}" for name in nodes.column_names])
        changes = assignments(nodes.column_names, "new_{}")
        statement = f"LOAD FROM $rows MATCH (node:{label} {{{KEY}: new_{KEY}}}) SET {changes}"
        self._write(label, statement, {"rows": _packed(renamed)})

    def _add_edges(self, kind: str, edges: pa.Table) -> None:
        ordered = edges.select([0, 1, *map(edges.column_names.index, EDGES[kind].properties)])
        self._write(kind, f"COPY {kind} FROM $rows", {"rows": _packed(ordered)})


def _packed(table: pa.Table) -> pa.Table:
    """Batches of a size that Ladybug's threads can share."""
    return pa.Table.from_batches(table.combine_chunks().to_batches(131_072))


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "_NODES" in value:
        return {"nodes": _plain(value["_NODES"]), "edges": _plain(value["_RELS"])}
    if "_LABEL" not in value:
        return {key: _plain(item) for key, item in value.items()}
    properties = {key: item for key, item in sorted(value.items()) if not key.startswith("_") and item is not None}
    return {"_label": value["_LABEL"], **properties}

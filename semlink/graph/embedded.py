"""LadybugDB, in a file of the home or in memory."""

import ctypes
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import ladybug
import pyarrow as pa

from semlink import memory
from semlink.errors import FULL_DISK_REMEDY, GraphError, RecoveryNeeded
from semlink.graph.engine import READ_ONLY_REMEDY, Engine, assignments
from semlink.graph.schema import EDGES, INT, KEY, NODES
from semlink.home import EMBEDDED

BUFFER_POOL_BYTES = 800 << 20
FEWEST_COPIED_ROWS = 2_000
LARGE_GRAPH_BYTES = 1_000_000_000

_FULL = f"Is the disk full? {FULL_DISK_REMEDY}"


class Embedded(Engine):
    address = EMBEDDED
    rows_at_once = 3_000_000

    def __init__(self, path: Path | None = None, *, write: bool = True) -> None:
        self._path, self._writes = path, write
        self._in_transaction = self._unwritable = self._compresses = False
        self._open()

    def _open(self) -> None:
        path, write = self._path, self._writes
        # A graph in memory has no disk to spill to, and takes what it needs.
        pool_bytes = memory.share(memory.GRAPH, BUFFER_POOL_BYTES) if path else 0
        try:
            # A record that a crash cut short was never committed, so the log is replayed up to it.
            self._database = ladybug.Database(
                path,
                buffer_pool_size=pool_bytes,
                read_only=not write,
                throw_on_wal_replay_failure=False,
                compression=self._compresses,
            )
        except RuntimeError as error:
            if not write and "read-write mode" in str(error):
                raise RecoveryNeeded(f"The embedded graph {path} cannot finish its last write. {_FULL}") from error
            raise GraphError(f"The embedded graph {path} cannot be opened: {error}") from error
        self._connection = ladybug.Connection(self._database)

    def _reopen(self, *, compress: bool) -> None:
        self._write("checkpoint", "CHECKPOINT", {})  # a full disk is an error here, and an abort in closing
        self.close()
        self._compresses = compress
        self._open()

    @contextmanager
    def compressing(self) -> Iterator[None]:
        """Nothing else is compressed: once an edge is deleted, Ladybug reads some floats of its table as 0."""
        self._reopen(compress=True)
        yield
        self._reopen(compress=False)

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
        self._in_transaction = True
        try:
            yield
        except BaseException:
            with suppress(GraphError):  # a failed statement has rolled back already
                self._write("rollback", "ROLLBACK", {})
            raise
        finally:
            self._in_transaction = False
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
        if self._unwritable:  # closing it, or collecting it, would abort the process: leave it as a kill would
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(self))
            return
        self._connection.close()
        self._database.close()

    def _annotations(self, label: str) -> list[str]:
        returned = f"RETURN DISTINCT node.{KEY} AS id"
        return [f"WHERE node.{name} IS NOT NULL {returned}" for name in self._users_columns(label)] + [
            f"MATCH (node){arrow.format(':' + kind)}(:{other}) {returned}"
            for kind, arrow, other in self._users_edges(label)
        ]

    def _handing_over(self, label: str, *, move_edges: bool) -> list[str]:
        statements = [f"SET new.{name} = coalesce(new.{name}, old.{name})" for name in self._users_columns(label)]
        for kind, arrow, other in self._users_edges(label):
            copied = ", ".join(f"{name}: edge.{name}" for name in self._users_columns(kind[1:-1]))
            match = f"MATCH (old){arrow.format('edge:' + kind)}(other:{other})"
            statements.append(f"{match} CREATE (new){arrow.format(f':{kind} {{{copied}}}')}(other)")
            statements += [f"{match} DELETE edge"] * move_edges
        return statements

    def _users_columns(self, table: str) -> list[str]:
        """Quoted, as are the names of the next method."""
        names = self._read(table, f"CALL table_info({json.dumps(table, ensure_ascii=False)}) RETURN name", {})["name"]
        return [f"`{name}`" for name in names.to_pylist() if name not in (KEY, *NODES.get(table, ()))]

    def _users_edges(self, label: str) -> Iterator[tuple[str, str, str]]:
        """Each kind, its arrow as seen from the label, and the label at its other end."""
        for kind in self._read("tables", "CALL show_tables() WHERE type = 'REL' RETURN name", {})["name"].to_pylist():
            if kind not in EDGES:
                ends = self._read(kind, f"CALL show_connection({json.dumps(kind, ensure_ascii=False)}) RETURN *", {})
                for source, target in zip(ends[0].to_pylist(), ends[1].to_pylist(), strict=True):
                    yield from [(f"`{kind}`", "-[{}]->", f"`{target}`")] * (source == label)
                    yield from [(f"`{kind}`", "<-[{}]-", f"`{source}`")] * (target == label)

    def _execute(self, cypher: str, parameters: dict[str, Any]) -> Any:
        # A cached statement keeps the memory of its last run, and a corpus's worth of those fills the buffer pool.
        self._connection._pybind_implicit_prepared_cache.clear()
        result = self._connection.execute(cypher, parameters)
        return result[-1] if isinstance(result, list) else result

    def _named(self, name: str, cypher: str, parameters: dict[str, Any]) -> Any:
        # Once a write to its file has failed, Ladybug's next commit never returns. The next command tidies up.
        if not self._unwritable:
            try:
                return self._execute(cypher, parameters)
            except RuntimeError as error:
                if "Cannot write to file" not in str(error):
                    raise GraphError(f"The embedded graph failed in {name}: {error}") from error
                self._unwritable = True
        raise GraphError(f"The embedded graph cannot write to its file. {_FULL}")

    def _read(self, name: str, cypher: str, parameters: dict[str, Any]) -> pa.Table:
        result = self._named(name, cypher, parameters)
        return result.get_as_arrow(chunk_size=min(result.get_num_tuples() + 1, 100_000))  # a chunk is reserved whole

    def _write(self, name: str, cypher: str, parameters: dict[str, Any]) -> None:
        self._named(name, cypher, parameters).close()

    def _add_nodes(self, label: str, nodes: pa.Table) -> None:
        if self._copies(nodes):
            self._write(label, f"COPY {label}({', '.join(nodes.column_names)}) FROM $rows", {"rows": _packed(nodes)})
        else:
            self._write_rows(label, f"CREATE (:{label} {_properties(nodes.column_names)})", nodes)

    def _update_nodes(self, label: str, nodes: pa.Table) -> None:
        changes = assignments(nodes.column_names, "new_{}")
        self._write_rows(label, f"MATCH (node:{label} {_properties([KEY])}) SET {changes}", nodes)

    def _add_edges(self, kind: str, edges: pa.Table) -> None:
        (source, target, *properties), edge = edges.column_names, EDGES[kind]
        if self._copies(edges):
            listed = f"({', '.join(properties)})" if properties else ""
            self._write(kind, f"COPY {kind}{listed} FROM $rows", {"rows": _packed(edges)})
            # Beside its buffer, Ladybug keeps some bytes a node for each kind of edge it has loaded, until it closes.
            if self._path and self._path.stat().st_size > LARGE_GRAPH_BYTES:
                self._reopen(compress=self._compresses)
        else:
            ends = f"MATCH (a:{edge.source} {{{KEY}: new_{source}}}) MATCH (b:{edge.target} {{{KEY}: new_{target}}})"
            self._write_rows(kind, f"{ends} CREATE (a)-[:{kind} {_properties(properties)}]->(b)", edges)

    def _copies(self, rows: pa.Table) -> bool:
        """COPY has a large fixed cost, and Ladybug can crash after rolling one back."""
        return len(rows) >= FEWEST_COPIED_ROWS and not self._in_transaction

    def _write_rows(self, name: str, cypher: str, rows: pa.Table) -> None:
        renamed = rows.rename_columns([f"new_{name}" for name in rows.column_names])
        self._write(name, f"LOAD FROM $rows {cypher}", {"rows": _packed(renamed)})


def _properties(names: list[str]) -> str:
    return "{" + ", ".join(f"{name}: new_{name}" for name in names) + "}"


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

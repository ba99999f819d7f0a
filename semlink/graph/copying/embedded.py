"""The embedded graph as either end of a copy. All of its tables belong to the home, so all are carried."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from semlink.arrays import batches as in_batches
from semlink.errors import GraphError
from semlink.graph.copying.parts import (
    ORIGIN,
    Columns,
    Part,
    Properties,
    Row,
    Source,
    Target,
    check_size,
    quoted,
    refusal,
    run,
    stream,
)
from semlink.graph.copying.survey import DATE, LIST, LOCAL_TIME, UTC_TIME
from semlink.graph.engine import Engine
from semlink.graph.schema import BYTES, FLAG, FLOAT, INT, KEY, NODES, TEXT

# A query's whole result is held in memory, so tables are read by ranges of ids.
NODES_AT_ONCE, DOCUMENTS_AT_ONCE = 50_000, 500
_BYTES_AT_ONCE = 64 << 20  # each COPY costs more as its table grows, so there are few
_ARROW = {
    FLAG: pa.bool_(), INT: pa.int64(), FLOAT: pa.float64(), TEXT: pa.string(), BYTES: pa.binary(), DATE: pa.date32(),
    LOCAL_TIME: pa.timestamp("us"), UTC_TIME: pa.timestamp("us", "UTC"),
}  # fmt: skip


class EmbeddedSource(Source):
    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._keys: dict[str, str] = {}
        self._names: dict[str, list[str]] = {}  # each table's properties

    def parts(self) -> list[Part]:
        parts = []
        for table, kind in run(self.engine, "CALL show_tables() RETURN name, type ORDER BY type, name"):
            literal = f"'{quoted(table)[1:-1]}'"
            described = run(self.engine, f"CALL table_info({literal}) RETURN *")
            self._names[table] = [row[1] for row in described]
            if kind == "NODE":
                self._keys[table] = next(name for _, name, *_, primary in described if primary)
                pairs: list[tuple[str, ...]] = [()]
            else:
                pairs = [tuple(row[:2]) for row in run(self.engine, f"CALL show_connection({literal}) RETURN *")]
            for ends in pairs:
                [[count]] = run(self.engine, f"MATCH {_pattern(Part(table, ends))} RETURN count(*)")
                parts.append(Part(table, ends, count, self._keys.get(table, KEY)))
        check_size(sum(part.count for part in parts if part.is_users and not part.ends))
        return [part for part in parts if part.count]

    def rows(self, part: Part) -> Iterator[Row]:
        return self._rows(part, self._names[part.name])

    def additions(self, part: Part) -> Iterator[Properties]:
        if names := [name for name in self._names[part.name] if name not in part.known]:
            yield from (properties for _, properties in self._rows(part, names))

    def _rows(self, part: Part, names: list[str]) -> Iterator[Row]:
        nodes = dict(zip("ab", part.ends, strict=True)) if part.ends else {"x": part.name}
        handles = [f"{node}.{quoted(self._keys[label])}" for node, label in nodes.items()]
        values = [*handles, *(f"x.{quoted(name)}" for name in names)]
        returned = ", ".join(f"{value} AS value{at}" for at, value in enumerate(values))
        for ids in self._ranges(next(iter(nodes.values()))):
            within = f"WHERE {handles[0]} >= $low AND {handles[0]} <= $high" if ids else ""
            for row in stream(self.engine, f"MATCH {_pattern(part)} {within} RETURN {returned}", **ids):
                named = zip(names, row[len(handles) :], strict=True)
                yield tuple(row[: len(handles)]), {name: value for name, value in named if value is not None}

    def _ranges(self, label: str) -> Iterator[dict[str, int]]:
        if label not in NODES:
            yield {}
            return
        most, low = DOCUMENTS_AT_ONCE if label == "Document" else NODES_AT_ONCE, -(2**63)
        following = (
            f"MATCH (n:{label}) WHERE n.{KEY} >= $low WITH n.{KEY} AS id ORDER BY id LIMIT {most} RETURN max(id)"
        )
        while low < 2**63 and (high := run(self.engine, following, low=low)[0][0]) is not None:
            yield {"low": low, "high": high}
            low = high + 1


class EmbeddedTarget(Target):
    def __init__(self, engine: Engine, columns: Columns) -> None:
        """In a new file."""
        super().__init__(engine)
        self._columns = columns
        self._key_types = {part.name: types[part.key] for part, types in columns.items() if not part.ends}
        engine.prepare()
        for part in {(part.name, bool(part.ends)): part for part in columns}.values():
            try:
                for statement in self._declaring(part):
                    run(engine, statement)
            except GraphError as error:
                reason = f"the embedded graph ignores case in names, and reserves some ({error.__cause__})"
                raise refusal([f"{part}, since {reason}"]) from error

    def add(self, part: Part, batches: Iterable[list[Row]]) -> None:
        names = ", ".join(map(quoted, self._columns[part]))
        statement = f"COPY {quoted(part.name)}{f'({names})' if names else ''} FROM $rows"
        if part.ends:
            statement += " (from='{}', to='{}')".format(*part.ends)
        tables = (self._table(part, rows) for rows in batches)
        for some in in_batches(((table, table.nbytes) for table in tables), _BYTES_AT_ONCE):
            run(self.engine, statement, rows=pa.concat_tables(some))

    def _declaring(self, part: Part) -> list[str]:
        added = {name: kind for name, kind in self._columns[part].items() if name not in part.known}
        if part.key == ORIGIN:  # so that users can go on creating such nodes
            added[ORIGIN] += " DEFAULT CAST(gen_random_uuid() AS STRING)"
        table, declared = quoted(part.name), [f"{quoted(name)} {kind}" for name, kind in added.items()]
        if not part.is_users:
            return [f"ALTER TABLE {table} ADD {one}" for one in declared]
        if not part.ends:
            return [f"CREATE NODE TABLE {table}({', '.join(declared)}, PRIMARY KEY({quoted(part.key)}))"]
        pairs = [other.ends for other in self._columns if other.ends and other.name == part.name]
        ends = [f"FROM {quoted(source)} TO {quoted(target)}" for source, target in pairs]
        return [f"CREATE REL TABLE {table}({', '.join(ends + declared)})"]

    def _table(self, part: Part, rows: list[Row]) -> pa.Table:
        columns: list[tuple[Any, str]] = []
        if part.ends:
            ends = zip(*(self._ends(part, handles) for handles, _ in rows), strict=True)
            columns += zip(ends, (self._key_types[label] for label in part.ends), strict=True)
        elif part.is_users:
            self._handles |= {(part.name, handle): properties[part.key] for (handle,), properties in rows}
        columns += [([row.get(name) for _, row in rows], kind) for name, kind in self._columns[part].items()]
        return pa.table({f"value{at}": pa.array(values, _arrow(kind)) for at, (values, kind) in enumerate(columns)})


def _pattern(part: Part) -> str:
    name = quoted(part.name)
    return f"(a:{quoted(part.ends[0])})-[x:{name}]->(b:{quoted(part.ends[1])})" if part.ends else f"(x:{name})"


def _arrow(kind: str) -> pa.DataType:
    return pa.list_(_ARROW[kind.removesuffix(LIST)]) if kind.endswith(LIST) else _ARROW[kind]

"""Neo4j as either end of a copy.

The database may hold other data. A user's node is carried if a path leads to it from one of semlink's nodes, or from
one that a copy created. The originals of carried nodes are never deleted, and a copy back finds them again.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from neo4j.time import Date, DateTime

from semlink.graph.copying.parts import (
    HOME_LABEL,
    MARK,
    MOST_USERS_NODES,
    ORIGIN,
    Part,
    Properties,
    Row,
    Source,
    Target,
    check_size,
    quoted,
    run,
    stream,
)
from semlink.graph.engine import Engine
from semlink.graph.record import Record, write_record
from semlink.graph.schema import EDGES, FLAG, FLOAT, INT, KEY, NODES, TEXT, TEXTS
from semlink.inventory.identity import durable_id
from semlink.progress import Progress

_DELETED_AT_ONCE = 1_000
_CYPHER_TYPES = {INT: "INTEGER", FLOAT: "FLOAT", FLAG: "BOOLEAN", TEXT: "STRING", TEXTS: "LIST<STRING>"}
_EACH_USERS_NODE = "UNWIND $ids AS id MATCH (a) WHERE elementId(a) = id"
# NIL clusters have a second label, which follows from a property.
_LABELS = "[label IN labels({0}) WHERE NOT (label = 'Nil' AND {0}:Cluster)]"


class BoltSource(Source):
    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._users: dict[str, list[str]] = defaultdict(list)  # element ids by label

    def parts(self) -> list[Part]:
        nodes, edges = [], Counter[tuple[str, str, str]]()
        self._find_users_nodes()
        for label in (*NODES, *self._users):
            found = list(self._matching(label, f"RETURN {_LABELS.format('a')}, count(*)"))
            self.obstacles += [f"(:{':'.join(labels)}), with several labels" for labels, _ in found if len(labels) > 1]
            nodes.append(Part(label, (), sum(count for _, count in found), self._key(label)))
            leaving = f"MATCH (a)-[x]->(b) RETURN type(x), {_LABELS.format('b')}, count(*)"
            for kind, labels, count in self._matching(label, leaving):
                edges[kind, label, "".join(labels)] += count * (len(labels) == 1)  # else the node is refused
        parts = [Part(kind, (source, target), count) for (kind, source, target), count in sorted(edges.items())]
        self.obstacles += [
            f"{part}, since that type is semlink's own and joins other labels"
            for part in parts
            if not part.is_users and part.ends != EDGES[part.name][:2]
        ]
        return [part for part in nodes + parts if part.count]

    def rows(self, part: Part) -> Iterator[Row]:
        return self._rows(part, "true")

    def additions(self, part: Part) -> Iterator[Properties]:
        unusual = [f"any(key IN keys(x) WHERE NOT key IN {list(part.known)})"] + [
            f"NOT x.{name} IS :: {_CYPHER_TYPES[kind]}" for name, kind in part.known.items() if kind in _CYPHER_TYPES
        ]
        return (properties for _, properties in self._rows(part, "true" if part.is_users else " OR ".join(unusual)))

    def _rows(self, part: Part, condition: str) -> Iterator[Row]:
        labels = part.ends or (part.name,)
        nodes = zip("ab", labels, strict=False)
        handles = ", ".join(f"{node}.{KEY}" if label in NODES else f"elementId({node})" for node, label in nodes)
        found = f"MATCH (a)-[x:{quoted(part.name)}]->(b:{quoted(labels[1])})" if part.ends else "WITH a, a AS x"
        for *ends, stored in self._matching(labels[0], f"{found} WHERE {condition} RETURN {handles}, properties(x)"):
            properties = _natives(stored)
            if part.is_users and not part.ends:
                if properties.pop(MARK, None) is None:
                    properties[ORIGIN] = _origin(ends[0], properties)
                elif part.key == ORIGIN:
                    properties[ORIGIN] = ends[0]
            yield tuple(ends), properties

    def _matching(self, label: str, rest: str) -> Iterator[list[Any]]:
        """The rows of a query that goes on from each carried node `a` of the label."""
        if label in NODES:
            return stream(self.engine, f"MATCH (a:{label}) WHERE a.{KEY} IS NOT NULL {rest}")
        return self._from(self._users[label], rest)

    def _from(self, ids: list[str], rest: str) -> Iterator[list[Any]]:
        for at in range(0, len(ids), step := self.engine.rows_at_once):
            yield from stream(self.engine, f"{_EACH_USERS_NODE} {rest}", ids=ids[at : at + step])

    def _find_users_nodes(self) -> None:
        returned = f"WITH DISTINCT b LIMIT {MOST_USERS_NODES + 1} RETURN elementId(b), labels(b)"
        ours = " OR ".join(f"b:{label}" for label in NODES)
        beside = f"MATCH (a)--(b) WHERE b.{KEY} IS NULL OR NOT ({ours}) {returned}"
        seen: set[str] = set()

        def new(rows: Iterable[list[Any]]) -> Iterator[str]:
            for node, labels in rows:
                if node not in seen:
                    seen.add(node)
                    check_size(len(seen))
                    if not labels:
                        self.obstacles.append("a node of yours without a label")
                    elif taken := NODES.keys() & labels:
                        self.obstacles.append(f"a node of yours with semlink's label {min(taken)}")
                    else:
                        self._users[min(labels)].append(node)
                        yield node

        frontier = [*new(run(self.engine, f"MATCH (b) WHERE b.{MARK} IS NOT NULL {returned}"))]
        frontier += [node for label in NODES for node in new(self._matching(label, beside))]
        while frontier:
            frontier = [*new(self._from(frontier, beside))]

    def _key(self, label: str) -> str:
        """The primary key that the label had in the embedded graph, if it still is one."""
        if label in NODES:
            return KEY
        names = {name for [name] in self._matching(label, f"RETURN DISTINCT a.{MARK}") if name}
        if len(names) == 1:
            values = {repr(value) for [value] in self._matching(label, f"RETURN a.{quoted(min(names))}")}
            if len(values - {"None"}) == len(self._users[label]):
                return str(min(names))
        return ORIGIN


class BoltTarget(Target):
    def __init__(self, engine: Engine, record: Record, progress: Progress) -> None:
        """Claims the database with this record, and removes what semlink created there before."""
        super().__init__(engine)
        self._originals: set[str] = set()
        engine.prepare()
        with engine.transaction():
            engine.change("home/delete")
            write_record(engine, record)
        # Mentions go first, which leaves fewer edges for a transaction that deletes a popular concept.
        labels = sorted(NODES.keys() - {HOME_LABEL}, key=lambda label: label != "Mention")
        created = [*(f"(n:{label}) WHERE n.{KEY} IS NOT NULL" for label in labels), f"(n) WHERE n.{MARK} IS NOT NULL"]
        with progress.stage("Removing any earlier copy") as advance:
            for nodes in created:
                deleting = f"MATCH {nodes} WITH n LIMIT {_DELETED_AT_ONCE} DETACH DELETE n RETURN count(*)"
                while deleted := run(engine, deleting)[0][0]:
                    advance(deleted)

    def add(self, part: Part, batches: Iterable[list[Row]]) -> None:
        add = self._add_edges if part.ends else self._add_users_nodes if part.is_users else self._add_nodes
        for rows in batches:
            add(part, rows)

    def _each(self, rows: list[Any], statement: str) -> list[list[Any]]:
        return run(self.engine, f"UNWIND $rows AS row {statement}", rows=rows) if rows else []

    def _add_nodes(self, part: Part, rows: list[Row]) -> None:
        made = f"{'MERGE' if part.name == HOME_LABEL else 'CREATE'} (n:{part.name} {{{KEY}: row.{KEY}}}) SET n += row"
        self._each([row for _, row in rows], made + " WITH n WHERE n.nil SET n:Nil" * (part.name == "Cluster"))

    def _add_users_nodes(self, part: Part, rows: list[Row]) -> None:
        label, origins = quoted(part.name), [str(properties.pop(ORIGIN, "")) for _, properties in rows]
        ids = [origin.partition(" ")[0] for origin in origins]
        finding = f"{_EACH_USERS_NODE} AND a:{label} AND a.{MARK} IS NULL RETURN id, properties(a)"
        present = {node: _natives(properties) for node, properties in run(self.engine, finding, ids=ids)}
        changed, made = [], []
        for ((handle,), properties), origin, node in zip(rows, origins, ids, strict=True):
            # Neo4j reuses element ids. The original is as it was left, or as an unfinished copy has made it.
            if node in present and (origin == _origin(node, present[node]) or present[node] == properties):
                self._originals.add(self._handles.setdefault((part.name, handle), node))
                changed.append([node, properties])
            else:
                made.append((handle, properties | {MARK: "" if part.key == ORIGIN else part.key}))
        self._each(changed, "MATCH (n) WHERE elementId(n) = row[0] SET n = row[1]")
        numbered = [[at, properties] for at, (_, properties) in enumerate(made)]
        for at, node in self._each(numbered, f"CREATE (n:{label}) SET n = row[1] RETURN row[0], elementId(n)"):
            self._handles[part.name, made[at][0]] = node

    def _add_edges(self, part: Part, rows: list[Row]) -> None:
        ends = " ".join(
            f"MATCH ({node}:{label} {{{KEY}: row[{at}]}})"
            if label in NODES
            else f"MATCH ({node}) WHERE elementId({node}) = row[{at}]"
            for at, (node, label) in enumerate(zip("ab", part.ends, strict=True))
        )
        edge, listed = f"(a)-[x:{quoted(part.name)}]->(b)", [[*self._ends(part, row[0]), row[1]] for row in rows]
        creating = f"CREATE {edge} SET x = row[2]"
        lacking = f"WITH * WHERE NOT EXISTS {{ MATCH {edge.replace('[x', '[y', 1)} WHERE properties(y) = row[2] }}"
        # Edges between two originals were never removed.
        self._each([row for row in listed if self._originals.issuperset(row[:2])], f"{ends} {lacking} {creating}")
        self._each([row for row in listed if not self._originals.issuperset(row[:2])], f"{ends} {creating}")


def _origin(node: str, properties: Properties) -> str:
    return f"{node} {durable_id('properties', ascii(sorted(properties.items()))):x}"


def _natives(properties: Properties) -> Properties:
    return {name: _native(value) for name, value in properties.items()}


def _native(value: Any) -> Any:
    """A date or time as Python's, where that and the embedded graph lose nothing of it."""
    if isinstance(value, list):
        return [_native(item) for item in value]
    if isinstance(value, DateTime) and not value.nanosecond % 1_000 and not value.utc_offset():
        return datetime.replace(value.to_native(), tzinfo=value.tzinfo and UTC)
    return value.to_native() if isinstance(value, Date) else value

"""A Neo4j server, reached by Bolt."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import neo4j
import numpy as np
import pyarrow as pa
from neo4j.exceptions import (
    AuthError,
    DatabaseUnavailable,
    DriverError,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
    TransientError,
)
from neo4j.graph import Node, Path, Relationship

from semlink.errors import GraphError
from semlink.graph.engine import READ_ONLY_REMEDY, Engine, assignments
from semlink.graph.schema import EDGES, KEY, NODES

OLDEST_VERSION = (5, 26)
CONNECT_SECONDS = 10

_COLUMN = re.compile(r"\bAS (\w+)\s*(?:,|$)")
_USERS_EDGE = f"(NOT type(edge) IN {list(EDGES)} OR other.{KEY} IS NULL)"
_RETRY = "Nothing that was stored is lost: run the same command again once the server is ready."

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # failures reach the user once, as a GraphError


class Bolt(Engine):
    rows_at_once = 20_000

    def __init__(self, address: str, uri: str, user: str, password: str | None, database: str | None) -> None:
        self.address, self._uri, self._user = address, uri, user
        self._transaction: neo4j.Transaction | None = None
        self._database, self._reached = database, False
        with self._explained("connecting"):
            self._driver = neo4j.GraphDatabase.driver(
                uri,
                auth=(user, password) if password else None,
                connection_timeout=CONNECT_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
            try:
                self._session = self._driver.session(database=database, fetch_size=10_000)
                agent = self._session.run("RETURN 1").consume().server.agent
            except BaseException:
                self._driver.close()
                raise
        self._reached = True
        if tuple(map(int, re.findall(r"\d+", agent.partition("/")[2]))) < OLDEST_VERSION:
            self.close()
            raise GraphError(
                f"{uri} runs {agent}, and semlink needs Neo4j 5.26 or later. Upgrade it, or use --graph local."
            )

    def prepare(self) -> None:
        for label in NODES:
            name = f"semlink_{label.lower()}"
            self._write(name, f"CREATE CONSTRAINT {name} IF NOT EXISTS FOR (n:{label}) REQUIRE n.{KEY} IS UNIQUE", {})

    def prepared(self) -> bool:
        return True

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._explained("a transaction"), self._session.begin_transaction() as self._transaction:
            try:
                yield
            finally:
                self._transaction = None

    def ask(
        self, cypher: str, parameters: dict[str, Any] | None = None, *, write: bool
    ) -> tuple[list[str], Iterator[list[Any]]]:
        mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        self._session.close()
        self._session = self._driver.session(database=self._database, default_access_mode=mode)
        with self._explained("the query"):
            result = self._session.run(cypher, parameters)
            result.peek()

        def rows() -> Iterator[list[Any]]:
            with self._explained("the query"):
                yield from ([_plain(value) for value in record] for record in result)

        return list(result.keys()), rows()

    def close(self) -> None:
        with suppress(DriverError, Neo4jError):  # it fetches what is left of an answer, from a server that may be gone
            self._session.close()
        self._driver.close()

    @contextmanager
    def _explained(self, work: str) -> Iterator[None]:
        try:
            yield
        except AuthError as error:
            raise GraphError(
                f'Neo4j at {self._uri} refused the user "{self._user}" or the password. '
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except (ServiceUnavailable, SessionExpired, DatabaseUnavailable, OSError) as error:
            if self._reached:
                raise GraphError(f"Neo4j at {self._uri} went away during {work}. {_RETRY}") from error
            raise GraphError(
                f"Neo4j cannot be reached at {self._uri}. Start it, or correct --graph or SEMLINK_GRAPH."
            ) from error
        except Neo4jError as error:
            if error.code == "Neo.ClientError.Statement.AccessMode":
                raise GraphError(READ_ONLY_REMEDY) from error
            remedy = f" {_RETRY}" * isinstance(error, TransientError)
            raise GraphError(f"Neo4j at {self._uri} failed in {work}. {error.message}{remedy}") from error
        except DriverError as error:
            raise GraphError(f"Neo4j at {self._uri} failed in {work}. {error}") from error

    def _annotations(self, label: str) -> list[str]:
        return [
            f"WHERE any(key IN keys(node) WHERE NOT key IN {[KEY, *NODES[label]]}) "
            f"OR any(name IN labels(node) WHERE NOT name IN ['{label}', 'Nil']) "
            f"OR EXISTS {{ MATCH (node)-[edge]-(other) WHERE {_USERS_EDGE} }} RETURN node.{KEY} AS id"
        ]

    def _handing_over(self, label: str, *, move_edges: bool) -> list[str]:
        copy = f"WHERE {_USERS_EDGE} CREATE {{}} SET copy = properties(edge){' DELETE edge' * move_edges}"
        return [
            f"UNWIND [key IN keys(old) WHERE NOT key IN {[KEY, *NODES[label]]}] AS key "
            "SET new[key] = coalesce(new[key], old[key])",
            "WITH new, [name IN labels(old) WHERE name <> 'Nil'] AS names SET new:$(names)",
            "MATCH (old)-[edge]->(other) " + copy.format("(new)-[copy:$(type(edge))]->(other)"),
            "MATCH (old)<-[edge]-(other) " + copy.format("(new)<-[copy:$(type(edge))]-(other)"),
        ]

    def _read(self, name: str, cypher: str, parameters: dict[str, Any]) -> pa.Table:
        # One record that holds all rows is several times quicker to fetch than a record a row.
        columns = _COLUMN.findall(cypher.rpartition("RETURN")[2].strip())
        with self._explained(name):
            collected = f"CALL () {{\n{cypher}\n}} RETURN collect([{', '.join(columns)}])"
            rows = (self._transaction or self._session).run(collected, parameters).value()[0]
        return pa.table([pa.array(values) for values in zip(*rows, strict=True)] or [[] for _ in columns], columns)

    def _write(self, name: str, cypher: str, parameters: dict[str, Any]) -> None:
        with self._explained(name):
            (self._transaction or self._session).run(cypher, parameters).consume()

    def _write_rows(self, name: str, cypher: str, rows: pa.Table) -> None:
        self._write(name, f"UNWIND range(0, $count - 1) AS row {cypher}", _columns(rows) | {"count": len(rows)})

    def _add_nodes(self, label: str, nodes: pa.Table) -> None:
        # Browser colours by label, so a NIL cluster has a second one.
        marked = " WITH node WHERE node.nil SET node:Nil" if label == "Cluster" else ""
        self._write_rows(label, f"CREATE (node:{label} {_properties(nodes.column_names)}){marked}", nodes)

    def _update_nodes(self, label: str, nodes: pa.Table) -> None:
        changes = assignments(nodes.column_names, "$_{}[row]")
        self._write_rows(label, f"MATCH (node:{label} {_properties([KEY])}) SET {changes}", nodes)

    def _add_edges(self, kind: str, edges: pa.Table) -> None:
        """A node is looked up once, however many edges it has. A list of one keeps the place of a missing node."""
        ids, look_ups = {}, ""
        for at, (end, label) in enumerate((("source", EDGES[kind].source), ("target", EDGES[kind].target))):
            distinct, places = np.unique(edges[at].to_numpy(), return_inverse=True)
            ids[f"{end}s"], edges = distinct.tolist(), edges.set_column(at, end, pa.array(places))
            look_ups += (
                f"CALL () {{ UNWIND ${end}s AS id OPTIONAL MATCH (node:{label} {{{KEY}: id}}) "
                f"WITH node ORDER BY id RETURN collect([node]) AS {end}s }} "
            )
        self._write(
            kind,
            f"{look_ups}UNWIND range(0, size($_source) - 1) AS row "
            "WITH row, sources[$_source[row]][0] AS a, targets[$_target[row]][0] AS b "
            f"WHERE a IS NOT NULL AND b IS NOT NULL CREATE (a)-[:{kind} {_properties(edges.column_names[2:])}]->(b)",
            _columns(edges) | ids,
        )


def _columns(rows: pa.Table) -> dict[str, Any]:
    return {f"_{name}": values for name, values in rows.to_pydict().items()}


def _properties(names: list[str]) -> str:
    return "{" + ", ".join(f"{name}: $_{name}[row]" for name in names) + "}"


def _plain(value: Any) -> Any:
    if isinstance(value, Node | Relationship):
        label = value.type if isinstance(value, Relationship) else min(value.labels, default="")
        return {"_label": label, **dict(sorted(value.items()))}
    if isinstance(value, Path):
        return {"nodes": _plain(list(value.nodes)), "edges": _plain(list(value.relationships))}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return value

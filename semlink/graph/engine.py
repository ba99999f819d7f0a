"""What semlink needs of a graph database."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from semlink import resources
from semlink.arrays import Ints
from semlink.graph.schema import KEY

READ_ONLY_REMEDY = "The query changes the graph. Add --write to allow that."
_ID_SPACE = range(-(2**63), 2**63)


class Engine(ABC):
    """Bulk tables have the schema's column names. Those of edges start with the two nodes' ids."""

    address: str
    rows_at_once: int  # what one transaction should hold

    def run(self, name: str, **parameters: Any) -> pa.Table:
        """The rows of a file in `cypher/`, in no particular order."""
        return self._read(name, resources.cypher(name), parameters)

    def run_users(self, name: str, cypher: str, **parameters: Any) -> pa.Table:
        """The same for a file of the user's."""
        return self._read(name, cypher.strip().removesuffix(";"), parameters)

    def run_for(self, name: str, rows_each: int = 1, **listed: Sequence[int]) -> pa.Table:
        """The same for a list of ids of any length, each of which brings about `rows_each` rows."""
        ((parameter, ids),) = listed.items()
        step = max(10 * self.rows_at_once // rows_each, 1)
        # No node has the id -1, and Ladybug cannot type an empty list.
        parts = [self.run(name, **{parameter: ids[at : at + step] or [-1]}) for at in range(0, len(ids) or 1, step)]
        return pa.concat_tables(parts, promote_options="permissive")

    def change(self, name: str, **parameters: Any) -> None:
        """Run each statement of a file in `cypher/`."""
        for statement in resources.cypher(name).split(";\n"):
            self._write(name, statement, parameters)

    def change_for(self, name: str, **listed: Sequence[int]) -> None:
        """The same for a list of ids of any length."""
        ((parameter, ids),) = listed.items()
        for at in range(0, len(ids), self.rows_at_once):
            self.change(name, **{parameter: ids[at : at + self.rows_at_once]})

    def compressing(self) -> AbstractContextManager[None]:
        """For a load whose edges have no floats, which an engine may then store in less room."""
        return nullcontext()

    def has_only(self, label: str, ids: Ints) -> bool:
        """Whether it is known, without a statement, that these distinct nodes are all those of their label."""
        return False

    def annotated(self, label: str, ids: Ints) -> Ints:
        """Those of the nodes to which a user has added an edge, a label or a property."""
        found = [
            column(self._read(label, f"UNWIND $ids AS id MATCH (node:{label} {{{KEY}: id}}) {cypher}", some), "id")
            for some in ({"ids": rows["id"].to_pylist()} for rows in self._slices(pa.table({"id": ids})))
            for cypher in self._annotations(label)
        ]
        return np.unique(np.concatenate([ids[:0], *found]))

    def hand_over(self, label: str, olds: Ints, news: Ints, *, move_edges: bool = False) -> None:
        """Copy what users added to each old node to the new one, which keeps the properties that it has."""
        pairs = pa.table({"old": olds, "new": news}).filter(np.isin(olds, self.annotated(label, olds)))
        each = f"UNWIND $pairs AS pair MATCH (old:{label} {{{KEY}: pair.old}}) MATCH (new:{label} {{{KEY}: pair.new}})"
        for cypher in self._handing_over(label, move_edges=move_edges) if len(pairs) else ():
            for some in self._slices(pairs):
                self._write(label, f"{each} {cypher}", {"pairs": some.to_pylist()})

    def id_ranges(self, rows: int) -> Iterator[dict[str, int]]:
        """Ranges that divide hashed ids, so that work on this many rows fits into transactions."""
        parts = 2 * rows // self.rows_at_once + 1  # most ids are in the upper half
        for part in range(parts):
            low, high = (_ID_SPACE.start + 2**64 * bound // parts for bound in (part, part + 1))
            yield {"low": low, "high": high - 1}

    def add_nodes(self, label: str, nodes: pa.Table) -> None:
        for rows in self._slices(nodes):
            self._add_nodes(label, rows)

    def update_nodes(self, label: str, nodes: pa.Table) -> None:
        for rows in self._slices(nodes):
            self._update_nodes(label, rows)

    def add_edges(self, kind: str, edges: pa.Table) -> None:
        for rows in self._slices(edges):
            self._add_edges(kind, rows)

    def _slices(self, table: pa.Table) -> Iterator[pa.Table]:
        step = max(min(self.rows_at_once, self.rows_at_once * 500 * len(table) // (table.nbytes + 1)), 1)
        return (table.slice(start, step) for start in range(0, len(table), step))

    @abstractmethod
    def prepare(self) -> None:
        """Create whatever of the schema is missing."""

    @abstractmethod
    def prepared(self) -> bool:
        """Whether semlink's queries can run."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[None]: ...

    @abstractmethod
    def ask(
        self, cypher: str, parameters: dict[str, Any] | None = None, *, write: bool
    ) -> tuple[list[str], Iterator[list[Any]]]:
        """A user's query: its columns, and its rows, with nodes and edges as dictionaries."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _annotations(self, label: str) -> list[str]:
        """Ends of queries, that return the `id` of a `node` that is annotated in one way."""

    @abstractmethod
    def _handing_over(self, label: str, *, move_edges: bool) -> list[str]:
        """Ends of statements over an `old` and a `new` node."""

    @abstractmethod
    def _read(self, name: str, cypher: str, parameters: dict[str, Any]) -> pa.Table: ...

    @abstractmethod
    def _write(self, name: str, cypher: str, parameters: dict[str, Any]) -> None: ...

    @abstractmethod
    def _add_nodes(self, label: str, nodes: pa.Table) -> None: ...

    @abstractmethod
    def _update_nodes(self, label: str, nodes: pa.Table) -> None: ...

    @abstractmethod
    def _add_edges(self, kind: str, edges: pa.Table) -> None: ...


def column(table: pa.Table, name: str, dtype: type = np.int64) -> NDArray[Any]:
    return np.asarray(table[name].to_numpy(), dtype=dtype)


def assignments(columns: list[str], value: str) -> str:
    """`node.a = <value>, ...` for every column but the key. Column names come from the schema, never from users."""
    return ", ".join(f"node.{name} = {value.format(name)}" for name in columns if name != KEY)

"""A graph as tables of nodes and edges, and the two ends of a copy."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from semlink.errors import GraphError
from semlink.graph.engine import Engine
from semlink.graph.schema import EDGES, INT, KEY, NODES

HOME_LABEL = "SemlinkHome"
# On a user's node in Neo4j that a copy created: the name of its primary key in the embedded graph, or nothing.
MARK = "semlink_copy"
# On a user's node in the embedded graph: which node of Neo4j it is. The primary key of a table that has no other.
ORIGIN = "semlink_origin"
MOST_USERS_NODES = 1_000_000  # their handles are held in memory
_MOST_NAMED = 10

Properties = dict[str, Any]  # without nulls
# With the handle of a node, or those of an edge's ends. The handle of one of semlink's nodes is its id.
Row = tuple[tuple[Any, ...], Properties]


@dataclass(frozen=True)
class Part:
    """The nodes of one label, or the edges of one type between two labels."""

    name: str
    ends: tuple[str, ...] = ()
    count: int = field(default=0, compare=False)
    key: str = field(default=KEY, compare=False)  # of nodes

    @property
    def known(self) -> dict[str, str]:
        """The types of the properties that are semlink's."""
        if self.ends:
            return EDGES[self.name].properties if self.name in EDGES else {}
        return {KEY: INT, **NODES[self.name]} if self.name in NODES else {}

    @property
    def is_users(self) -> bool:
        return self.name not in (EDGES if self.ends else NODES)

    def __str__(self) -> str:
        return f"(:{self.ends[0]})-[:{self.name}]->(:{self.ends[1]})" if self.ends else f"(:{self.name})"


Columns = dict[Part, dict[str, str]]  # each part's properties and their types, with nodes before edges


class Source(ABC):
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.obstacles: list[str] = []  # what `parts` found that cannot be carried

    @abstractmethod
    def parts(self) -> list[Part]:
        """Those that are not empty, with nodes before edges."""

    @abstractmethod
    def rows(self, part: Part) -> Iterator[Row]: ...

    @abstractmethod
    def additions(self, part: Part) -> Iterator[Properties]:
        """At least all the values that users have set."""


class Target(ABC):
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._handles: dict[tuple[str, Any], Any] = {}  # of users' nodes here, by their label and handle in the source

    @abstractmethod
    def add(self, part: Part, batches: Iterable[list[Row]]) -> None: ...

    def _ends(self, part: Part, handles: tuple[Any, ...]) -> list[Any]:
        return [
            handle if label in NODES else self._handles[label, handle]
            for label, handle in zip(part.ends, handles, strict=True)
        ]


def stream(engine: Engine, cypher: str, **parameters: Any) -> Iterator[list[Any]]:
    """Statements here name users' labels and properties, so they cannot be files."""
    return engine.ask(cypher, parameters, write=True)[1]


def run(engine: Engine, cypher: str, **parameters: Any) -> list[list[Any]]:
    return list(stream(engine, cypher, **parameters))


def quoted(name: str) -> str:
    if not name.isprintable() or set(name) & set("`\\'\""):
        raise refusal([f"the name {name!r}, which holds a quote, a backslash or a control character"])
    return f"`{name}`"


def check_size(users_nodes: int) -> None:
    if users_nodes > MOST_USERS_NODES:
        raise refusal([f"nodes of yours, which are over the limit of {MOST_USERS_NODES:,}"])


def refusal(obstacles: Iterable[str]) -> GraphError:
    named = list(dict.fromkeys(obstacles))
    more = [f"{len(named) - _MOST_NAMED:,} more"] * (len(named) > _MOST_NAMED)
    return GraphError(
        f"Nothing was copied, because this cannot be carried: {'; '.join(named[:_MOST_NAMED] + more)}. "
        "Change or remove it, for example with `semlink query --write`, and copy again."
    )

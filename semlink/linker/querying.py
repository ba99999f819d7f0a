"""A user's own Cypher, and the saved queries."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from semlink import resources
from semlink.errors import InputError
from semlink.graph.store import open_store
from semlink.home import Home
from semlink.progress import SILENT, Progress

# The files of cypher/saved, in the order in which they are listed.
SAVED = (
    "clusters", "new_entities", "documents_about", "documents_in_category", "cooccurring", "paths", "least_confident",
    "evidence", "cluster_graph",
)  # fmt: skip

_NAME = re.compile(r"[a-z_-]+")
_DECLARED = re.compile(r"^// \$(\w+)(?: = (.+?))?: (.+)$", re.MULTILINE)
_COMMENT = re.compile(r"^//.*\n", re.MULTILINE)
_USED = re.compile(r"\$(\w+)")
_ESCAPED = re.compile(r"[\\'\x00-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Parameter:
    name: str
    default: str | int | None  # None for a text that must be given
    meaning: str


@dataclass(frozen=True)
class SavedQuery:
    """Its file opens with a line that says what it finds, and a line `// $name = default: meaning` a parameter."""

    name: str
    summary: str
    parameters: list[Parameter]
    cypher: str

    def bind(self, given: Mapping[str, Any]) -> dict[str, str | int]:
        """A value for each parameter, of its default's type."""
        names = [parameter.name for parameter in self.parameters]
        if unknown := sorted(set(given).difference(names)):
            raise InputError(f'The query {self.name} has no parameter "{unknown[0]}". Choose from: {", ".join(names)}.')
        values: dict[str, str | int] = {}
        for parameter in self.parameters:
            name, value = parameter.name, given.get(parameter.name, parameter.default)
            if value is None:
                raise InputError(f"The query {self.name} needs {name} ({parameter.meaning}). Add {name}=VALUE.")
            whole = isinstance(parameter.default, int)
            if whole and value != parameter.default and not re.fullmatch(r"[0-9]{1,9}", str(value)):
                raise InputError(f'{name} is "{value}". Give a whole number from 0 to 999999999.')
            values[name] = int(value) if whole else str(value)
        return values

    def written_out(self, given: Mapping[str, Any]) -> str:
        """With its values in place: Neo4j Browser shows no rows for a query that is pasted together with `:param`."""
        values = self.bind(given)
        return _USED.sub(lambda used: _literal(values[used[1]]), self.cypher)


def saved_query(name: str) -> SavedQuery:
    if (known := name.replace("-", "_")) not in SAVED:
        raise InputError(f'There is no saved query "{name}". Choose from: {", ".join(SAVED)}.')
    text = resources.cypher(f"saved/{known}")
    parameters = [
        Parameter(parameter, json.loads(default) if default else None, meaning)
        for parameter, default, meaning in _DECLARED.findall(text)
    ]
    return SavedQuery(known, text.partition("\n")[0].removeprefix("// "), parameters, _COMMENT.sub("", text).strip())


def is_name(asked: str) -> bool:
    """One word in lower case is no Cypher."""
    return bool(_NAME.fullmatch(asked))


@contextmanager
def query(
    home: Home,
    asked: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    write: bool = False,
    graph: str | None = None,
    progress: Progress = SILENT,
) -> Iterator[tuple[list[str], Iterator[list[Any]]]]:
    """The columns and rows for Cypher, or a saved query's name. Without `write`, the database refuses any change."""
    if not asked.strip():
        raise InputError('The query is empty. Try "MATCH (c:Cluster) RETURN c.label LIMIT 10".')
    cypher, values = asked, dict(parameters or {})
    if is_name(asked):
        saved = saved_query(asked)
        cypher, values = saved.cypher, saved.bind(values)
    with open_store(home, graph, write=write, progress=progress) as store:
        yield store.engine.ask(cypher, values, write=write)


def _literal(value: str | int) -> str:
    if isinstance(value, int):
        return str(value)
    escaped = _ESCAPED.sub(lambda found: f"\\{found[0]}" if found[0] in "\\'" else f"\\u{ord(found[0]):04x}", value)
    return f"'{escaped}'"

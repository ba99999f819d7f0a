"""A researcher's own formula: a file that says its template, and grounds it in Cypher or Python."""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from semlink.errors import ModelError
from semlink.model.formulas import Formula, Template
from semlink.text.files import open_text

MAX_FORMULA_CHARACTERS = 1_000_000
ADDED = "added"  # the predicate of such a formula
VALUE = "value"  # its one term

_DECLARATION = re.compile(r"^[ \t]*(?:#|//)[ \t]*template:[ \t]*(\w+)", re.MULTILINE | re.IGNORECASE)
_OF_THE_INVENTORY = re.compile(r":\s*`?(LINKS_TO|NAMES|IN_CATEGORY|Alias|Category)\b")


class Shape(StrEnum):
    """The thesis's templates."""

    LOCAL = "t_fd1"
    SHARED_CONCEPT = "t_fd2"
    SAME_CLUSTER = "t_fc1"

    def formula(self, name: str) -> Formula:
        """Of a pair."""
        return Formula(name, ADDED, Template[self.name], (VALUE,))


@dataclass(frozen=True)
class Addition:
    path: Path
    shape: Shape
    text: str

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def is_cypher(self) -> bool:
        return self.path.suffix.lower() == ".cypher"


def read_addition(path: Path) -> Addition:
    if path.suffix.lower() not in (".cypher", ".py") or not re.fullmatch(r"[A-Za-z]\w{0,59}", path.stem, re.ASCII):
        raise ModelError(f"{path} is not named like a formula. Use letters, digits and _, then .cypher or .py.")
    with open_text(path) as file:
        text = file.read(MAX_FORMULA_CHARACTERS + 1)
    if len(text) > MAX_FORMULA_CHARACTERS:
        raise ModelError(f"{path} is over the limit of {MAX_FORMULA_CHARACTERS:,} characters. Move its data to a file.")
    declared = found[1].lower() if (found := _DECLARATION.search(text)) else None
    if declared not in set(Shape):
        raise ModelError(f'{path} needs a comment "template: …" that names one of {", ".join(Shape)}.')
    addition = Addition(path, Shape(declared or ""), text)
    if addition.is_cypher and (found := _OF_THE_INVENTORY.search(text)):
        raise ModelError(
            f"{path} reads {found[1]}, which the graph of `train` and `evaluate` lacks. Use documents, mentions, "
            "candidates and ties, or write the formula in Python over data of your own."
        )
    return addition

"""What a parser found in a text, in Universal Dependencies, whichever parser it was."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from semlink.arrays import Ints


@dataclass(frozen=True)
class Syntax:
    """A column for the words, in order. White space is no word."""

    starts: Ints  # characters; the words of a multi-word token all have its span
    ends: Ints
    sentences: Ints  # ascending
    heads: Ints  # a word's place in these columns; MISSING for a root
    tags: NDArray[np.str_]  # UPOS
    relations: NDArray[np.str_]  # with their subtypes: nsubj:pass, obl:agent, acl:relcl
    lemmas: list[str]
    entities: Ints  # a row of start and end characters for each named entity that is no number, date or amount

    def __len__(self) -> int:
        return len(self.starts)

    def as_json(self) -> dict[str, list[Any]]:
        return {name: column if name == "lemmas" else column.tolist() for name, column in vars(self).items()}

    @staticmethod
    def of_json(stored: dict[str, list[Any]]) -> "Syntax":
        starts, ends, sentences, heads, entities = (
            np.array(stored[name], dtype=np.int64) for name in ("starts", "ends", "sentences", "heads", "entities")
        )
        tags, relations = (np.array(stored[name], dtype=np.str_) for name in ("tags", "relations"))
        return Syntax(starts, ends, sentences, heads, tags, relations, stored["lemmas"], entities.reshape(-1, 2))

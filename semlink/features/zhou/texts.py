"""The concepts' texts as linking reads them, from the folder that annex.py builds."""

from enum import IntEnum
from pathlib import Path

import numpy as np

from semlink.arrays import Ints
from semlink.features.zhou.bags import Bags
from semlink.features.zhou.spaces import Spaces
from semlink.inventory.columns import Columns


class Field(IntEnum):
    """A concept has a bag for each."""

    WHOLE = 0
    LEAD = 1
    NAMES = 2
    FACTS = 3

    def of(self, concepts: Ints) -> Ints:
        """The owners in the table of terms."""
        return concepts.astype(np.int64) * len(Field) + self.value


def stored_bags(terms: Columns, field: Field, concepts: Ints) -> Bags:
    owners, rows = terms.rows_of(field.of(concepts))
    return Bags(len(concepts), owners, terms["term"][rows], terms["count"][rows], terms["weight"][rows])


class Texts:
    def __init__(self, folder: Path) -> None:
        self.terms, self.spaces = Columns(folder, "terms"), Spaces.read(folder)
        # The concepts that have words, and a row for each of those in `directions` and `topics`. All have a type.
        self.concepts, self.directions, self.topics, self.types = (
            np.load(folder / f"{name}.npy", mmap_mode="r") for name in ("concepts", "directions", "topics", "types")
        )

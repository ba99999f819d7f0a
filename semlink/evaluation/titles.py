"""One spelling for each concept, so that two titles can be compared."""

from collections.abc import Iterable
from itertools import compress
from urllib.parse import unquote

import numpy as np

from semlink.arrays import find
from semlink.inventory.identity import own_id
from semlink.inventory.index import Index
from semlink.wiki.site import Site


class Titles:
    """Without an inventory, titles are only normalised."""

    def __init__(self, index: Index | None = None) -> None:
        self._index = index
        self._site = Site(capitalises=index.manifest.capitalises if index else True)
        self.unknown: set[str] = set()  # those met so far that the inventory lacks, as written

    def resolve(self, titles: Iterable[str]) -> dict[str, str]:
        """For each title, that of the concept to which it leads."""
        written = list(set(titles))
        normal = [self._site.title(unquote(title)) for title in written]
        resolved = dict(zip(written, normal, strict=True))
        if self._index and written:
            rows = self._index.titled(written)  # the user's own table keeps titles as they are written
            rows = np.where(rows >= 0, rows, self._index.titled(normal))
            known = list(compress(written, rows >= 0))
            resolved.update(zip(known, self._index.titles_of(rows[rows >= 0]), strict=True))
            self.unknown |= set(written).difference(known, self.of_ids(written))
        return resolved

    def of_ids(self, labels: list[str]) -> dict[str, str]:
        """The title for each label that is an id in the user's own table."""
        if self._index is None:
            return {}
        keys = np.array([own_id(label) for label in labels], dtype=np.int64)
        rows = find(self._index.concepts["id"], keys)
        return dict(zip(compress(labels, rows >= 0), self._index.titles_of(rows[rows >= 0]), strict=True))

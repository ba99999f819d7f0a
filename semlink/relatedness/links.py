"""Relatedness from hyperlinks: Milne's vectors of outgoing links, and Milne and Witten's shared incoming links."""

from collections.abc import Sequence
from pathlib import Path

import duckdb
import numpy as np

from semlink.arrays import Bools, Floats, Ints, pick
from semlink.features.inlinks import relatedness
from semlink.inventory.annexes import Annex
from semlink.inventory.columns import Columns, write_columns
from semlink.inventory.index import Index
from semlink.progress import Progress
from semlink.relatedness.meanings import Kind, Meaning, Weighted
from semlink.relatedness.measure import SHORTLIST, ConceptMeasure, cosines
from semlink.text.tokens import phrase_keys

_COLLOCATION_WORTH = 1 / 30  # of the logarithm of the articles that link two words as one phrase
_MOST_PATHS = 5_000  # a search goes through this many of the nearest pages

# A link of a user's table has no anchor, and counts once.
_OUTLINKS = """
    SELECT linking.row AS owner, linked.row AS target, greatest(count(anchors.text), 1)::INTEGER AS count
    FROM links LEFT JOIN anchors USING (source, target)
    JOIN concepts linking ON linking.id = source JOIN concepts linked ON linked.id = links.target
    GROUP BY ALL ORDER BY ALL
"""


def _build(index: Index, tables: duckdb.DuckDBPyConnection, folder: Path, progress: Progress) -> None:
    write_columns(folder, "outlinks", tables.sql(_OUTLINKS).to_arrow_reader(), len(index.concepts["id"]))


OUTLINKS = Annex("outlinks", _build)


class _LinkMeasure(ConceptMeasure):
    annexes = (OUTLINKS,)

    def __init__(self, index: Index) -> None:
        super().__init__(index)
        self.outlinks = Columns(OUTLINKS.folder(index), "outlinks")


class LinkVectors(_LinkMeasure):
    def covers(self, concepts: Ints) -> Bools:
        return self.outlinks.sizes(concepts) > 0

    def between(self, concepts: Ints, others: Ints) -> Floats:
        if not len(concepts) or not len(others):
            return np.zeros((len(concepts), len(others)))
        return cosines(*([self._vector(concept) for concept in side] for side in (concepts, others)))

    def shortlist(self, meaning: Meaning) -> Ints:
        return _two_steps(self.covered(meaning), (self.outlinks, "target"), (self.index.own_inlinks, "source"))

    def _vector(self, concept: int) -> Weighted:
        rows = self.outlinks.rows_of(np.array([concept]))[1]
        targets = self.outlinks["target"][rows]
        rarity = np.log(len(self.index.concepts["id"]) / self.index.own_inlinks.sizes(targets))
        return Weighted.summed(targets, self.outlinks["count"][rows] * rarity)


class MilneWitten(_LinkMeasure):
    def covers(self, concepts: Ints) -> Bools:
        return self.index.own_inlinks.sizes(concepts) > 0

    def between(self, concepts: Ints, others: Ints) -> Floats:
        return relatedness(self.index, concepts, others, most=None)

    def scores(self, firsts: Sequence[Meaning], seconds: Sequence[Meaning]) -> Floats:
        """Two words also gain by being one phrase, as "family" and "planning" are."""
        scores = super().scores(firsts, seconds)
        lefts, rights = ([one.kind is Kind.WORD for one in side] for side in (firsts, seconds))
        rows, columns = (places.tolist() for places in np.nonzero(np.outer(lefts, rights)))
        pairs = [(firsts[row].text, seconds[column].text) for row, column in zip(rows, columns, strict=True)]
        phrases = phrase_keys([" ".join(words) for pair in pairs for words in (pair, pair[::-1])])
        linked = pick(self.index.aliases["linked"], self.index.lexicon.aliases(phrases)).reshape(-1, 2).sum(axis=1)
        scores[rows, columns] += _COLLOCATION_WORTH * np.log1p(linked)
        return scores.clip(max=1)

    def shortlist(self, meaning: Meaning) -> Ints:
        return _two_steps(self.covered(meaning), (self.index.own_inlinks, "source"), (self.outlinks, "target"))


def _two_steps(start: Weighted, there: tuple[Columns, str], back: tuple[Columns, str]) -> Ints:
    """The concepts whose neighbours are most like those of the start."""
    which, rows = there[0].rows_of(start.keys)
    pages = there[0][there[1]][rows]
    shares = start.weights[which] / np.sqrt(there[0].sizes(start.keys)[which] * back[0].sizes(pages))
    between = Weighted.summed(pages, shares, _MOST_PATHS)
    which, rows = back[0].rows_of(between.keys, _MOST_PATHS)
    reached = back[0][back[1]][rows]
    worth = between.weights[which] * np.sqrt(back[0].sizes(between.keys)[which] / there[0].sizes(reached))
    return Weighted.summed(reached, worth, SHORTLIST).keys

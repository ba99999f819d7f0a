"""Mutual disambiguation (§5.2.3). A page's relations are the concepts that it links to, and its categories."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import duckdb
import numpy as np

from semlink.arrays import MISSING, Floats, Ints, find, group_sums, pick
from semlink.features.semlinker.annotations import Annotations
from semlink.inventory.annexes import Annex
from semlink.inventory.columns import Columns, write_columns
from semlink.inventory.index import Index
from semlink.progress import Progress

DIRECT_WEIGHT, COMMON_WEIGHT = 10, 2  # α and β
_PAGES_AT_ONCE = 2_000

# Categories are numbered after the concepts.
_RELATIONS = """
    SELECT page.row AS owner, target.row AS related
    FROM links JOIN concepts page ON page.id = links.source JOIN concepts target ON target.id = links.target
    UNION
    SELECT row, ((SELECT count(*) FROM concepts) + dense_rank() OVER (ORDER BY category))::INTEGER
    FROM categories JOIN concepts ON id = concept
    ORDER BY ALL
"""


def _build(index: Index, tables: duckdb.DuckDBPyConnection, folder: Path, _: Progress) -> None:
    write_columns(folder, "relations", tables.sql(_RELATIONS).to_arrow_reader(), len(index.concepts["id"]))


RELATIONS = Annex("relations", _build)


@lru_cache(maxsize=2)
def _open(folder: Path) -> Columns:
    return Columns(folder, "relations")


def disambiguate(annotations: Annotations, index: Index) -> Annotations:
    """All mentions are re-ranked at once. Equal scores keep their order."""
    order = np.argsort(-mutual_scores(annotations, index), axis=1, kind="stable")
    return replace(annotations, ranked=np.take_along_axis(annotations.ranked, order, axis=1))


def mutual_scores(annotations: Annotations, index: Index) -> Floats:
    """Each candidate's relations with the first-ranked candidates of all other mentions.

    The first-ranked pages are counted once for the document, and a mention's own is then taken out. So the cost is
    linear in the distinct candidates, where comparing mentions would be quadratic.
    """
    relations, voters = _open(RELATIONS.folder(index)), annotations.voters
    voters = voters[annotations.firsts[voters] != MISSING]
    pages, page_of, votes = np.unique(annotations.firsts[voters], return_inverse=True, return_counts=True)
    page, rows = relations.rows_of(pages)
    held = page << 32 | relations["related"][rows]
    related, which = np.unique(relations["related"][rows], return_inverse=True)
    totals = group_sums(which, votes[page])

    def other_pages(own: Ints, wanted: Ints) -> Floats:
        counts: Floats = pick(totals, find(related, wanted)) - (find(held, own << 32 | wanted) != MISSING)
        return counts

    own_pages = np.full(len(annotations.ranked), len(pages))
    own_pages[voters] = page_of
    present = annotations.ranked != MISSING
    pairs, pair = np.unique((own_pages[:, None] << 32 | annotations.ranked)[present], return_inverse=True)
    own, concepts = pairs >> 32, pairs & 0xFFFFFFFF
    direct, common = other_pages(own, concepts), np.zeros(len(pairs))
    for start in range(0, len(pairs), _PAGES_AT_ONCE):
        some = slice(start, start + _PAGES_AT_ONCE)
        owners, rows = relations.rows_of(concepts[some])
        common[some] = group_sums(owners, other_pages(own[some][owners], relations["related"][rows]), len(own[some]))
    scores = np.zeros(present.shape)
    scores[present] = (DIRECT_WEIGHT * direct + COMMON_WEIGHT * common)[pair]
    return scores

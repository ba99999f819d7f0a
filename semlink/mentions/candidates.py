"""The concepts that each mention may denote: the ground atoms of hasCandidateConcept."""

from dataclasses import dataclass

import numpy as np

from semlink.arrays import MISSING, Bools, Floats, Ints, find, pick, ranks, ratio
from semlink.inventory.index import Index
from semlink.mentions.finding import Mentions
from semlink.mentions.widening import Origin, further_candidates
from semlink.text.documents import GivenMention


@dataclass(frozen=True)
class Candidates:
    """Grouped by mention."""

    mentions: Ints
    concepts: Ints
    senses: Ints  # MISSING for a candidate that the mention's alias never names
    priors: Floats
    origins: Ints
    ranks: Ints  # in the order of the annotator that gave them, or else the most frequent first
    closed: Bools  # for each mention: another annotator gave its candidates, and it takes no others
    unknown_titles: list[str]

    def __len__(self) -> int:
        return len(self.mentions)


def find_candidates(
    mentions: Mentions,
    given: list[GivenMention],
    index: Index,
    most: int,
    *,
    thesis_lexicon: bool = False,
    least_likeness: int | None = None,
) -> Candidates:
    """The thesis's lexicon has no names from disambiguation pages, nor titles without their qualifier (§3.2.1).

    With `least_likeness`, generated forms and near titles add candidates.
    """
    listed = {
        at: titles
        for at, place in enumerate(mentions.given.tolist())
        if place != MISSING and (titles := given[place].candidates) is not None and most
    }
    closed = np.zeros(len(mentions), dtype=bool)
    closed[list(listed)] = True
    looked_up = np.flatnonzero((mentions.aliases != MISSING) & ~closed)
    which, senses = index.senses.rows_of(mentions.aliases[looked_up], most)
    if thesis_lexicon:
        attested = (
            (index.senses["count"][senses] > 0) | index.senses["canonical"][senses] | index.senses["tabled"][senses]
        )
        which, senses = which[attested], senses[attested]
    columns = [(looked_up[which], index.senses["concept"][senses], senses)]
    unknown_titles = []
    for at, titles in listed.items():
        concepts = index.titled(titles)
        unknown_titles += [title for title, concept in zip(titles, concepts, strict=True) if concept == MISSING]
        concepts = np.fromiter(dict.fromkeys(concepts[concepts != MISSING]), np.int64)
        columns.append((np.full(len(concepts), at), concepts, _senses(index, mentions.aliases[at], concepts)))
    owners, concepts, senses = (np.concatenate(column).astype(np.int64) for column in zip(*columns, strict=True))
    origins = np.full(len(owners), Origin.ALIAS)
    if least_likeness is not None and most:
        more_owners, more_concepts, more_origins = further_candidates(mentions, ~closed, index, least_likeness)
        owners, concepts, origins = (
            np.append(owners, more_owners),
            np.append(concepts, more_concepts),
            np.append(origins, more_origins),
        )
        senses = np.append(senses, np.full(len(more_owners), MISSING))
        once = np.sort(np.unique(owners << 32 | concepts, return_index=True)[1])
        owners, concepts, senses, origins = owners[once], concepts[once], senses[once], origins[once]
    priors = ratio(pick(index.senses["weight"], senses), pick(index.aliases["total"], mentions.aliases[owners]))
    order = np.lexsort((senses, -priors, owners))
    places = ranks(owners[order], -order)
    return Candidates(
        owners[order], concepts[order], senses[order], priors[order], origins[order], places, closed, unknown_titles
    )


def _senses(index: Index, alias: int, concepts: Ints) -> Ints:
    senses = index.senses.rows_of(np.array([alias] if alias != MISSING else [], dtype=np.int64))[1]
    senses = senses[np.argsort(index.senses["concept"][senses])]
    return pick(senses, find(index.senses["concept"][senses], concepts), MISSING)

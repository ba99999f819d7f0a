"""Candidates that no alias names: by their words in another form or order, as initials, or as a near title."""

from enum import IntEnum

import numpy as np
from rapidfuzz import fuzz, process, utils

from semlink.arrays import MISSING, Bools, Ints, expand, numbered, ranks
from semlink.inventory.generated import Form, bag_keys, content_lemmas, opening_keys
from semlink.inventory.index import Index
from semlink.mentions.finding import Mentions
from semlink.mentions.spelling import accepted
from semlink.text.tokens import phrase_keys

MOST_GENERATED = 4  # of each kind
MOST_COMPARED_TITLES = 150  # for each of a mention's two rarest words


class Origin(IntEnum):
    ALIAS = 0  # or another annotator
    BAG = 1
    INITIALS = 2
    NEAR = 3
    FULLER = 4  # this and the next are borrowed
    PART = 5


def further_candidates(mentions: Mentions, wanted: Bools, index: Index, least_likeness: int) -> tuple[Ints, Ints, Ints]:
    """(mentions, concepts, origins). A mention may get a concept twice, or one that it has."""
    places = np.flatnonzero(wanted)
    text_of, texts = numbered(mentions.spellings[at] for at in places)
    examples = places[np.unique(text_of, return_index=True)[1]]
    owners, lemmas = content_lemmas(texts, index.language)
    acronyms = phrase_keys([mentions.forms[at].acronym for at in examples])
    unknown = mentions.aliases[examples] == MISSING
    found = {
        Origin.BAG: _generated(index, bag_keys(owners, lemmas, len(texts)), MOST_GENERATED),
        Origin.INITIALS: _generated(index, np.where(acronyms == 0, 0, acronyms + Form.INITIALS), MOST_GENERATED),
        Origin.NEAR: _near(index, texts, owners[unknown[owners]], lemmas[unknown[owners]], least_likeness),
    }
    owners, concepts = map(np.concatenate, zip(*found.values(), strict=True))
    origins = np.repeat(list(found), [len(some) for some, _ in found.values()])
    order = np.argsort(owners, kind="stable")
    place, row = expand(*(np.searchsorted(owners[order], text_of, side) for side in ("left", "right")))
    return places[place], concepts[order][row], origins[order][row]


def _generated(index: Index, keys: Ints, most: int) -> tuple[Ints, Ints]:
    """The most linked concepts under each key: (keys, concepts)."""
    starts, ends = (np.searchsorted(index.generated["key"], keys, side) for side in ("left", "right"))
    owners, rows = expand(starts, np.minimum(ends, starts + most))
    concepts = index.generated["concept"][rows].astype(np.int64)
    present = ~np.isin(concepts, index.hidden)
    return owners[present], concepts[present]


def _near(index: Index, texts: list[str], owners: Ints, lemmas: Ints, least_likeness: int) -> tuple[Ints, Ints]:
    """Titles that share a rare word with a text, or the opening of its only one, and are much like it."""
    single = np.bincount(owners)[owners] == 1
    keys = lemmas + Form.WORD
    openings = opening_keys([texts[owner] for owner in owners[single]])
    owners, keys = np.append(owners, owners[single]), np.append(keys, openings)
    sizes = np.searchsorted(index.generated["key"], keys, "right") - np.searchsorted(index.generated["key"], keys)
    rare = (sizes > 0) & (ranks(owners, np.where(sizes > 0, -sizes, -(2**40))) < 2)
    which, concepts = _generated(index, keys[rare], MOST_COMPARED_TITLES)
    pairs = np.unique(owners[rare][which] << 32 | concepts)
    owners, concepts = pairs >> 32, pairs & 0xFFFFFFFF
    written, titles = [texts[owner] for owner in owners.tolist()], index.titles_of(concepts)
    likeness = process.cpdist(written, titles, scorer=fuzz.token_sort_ratio, processor=utils.default_process)
    best = np.flatnonzero((likeness >= least_likeness) & (ranks(owners, likeness) < MOST_GENERATED))
    best = best[np.array([accepted(written[at], titles[at]) for at in best], dtype=bool)]
    return owners[best], concepts[best]

"""Keys under which a title can be found although no alias matches: SemLinker's generated forms (Charton et al. §5.1.1).

Ingest and look-up share these definitions.
"""

import re
from enum import IntEnum

import numpy as np

from semlink.arrays import Ints
from semlink.inventory.extraction import join_texts
from semlink.inventory.staging import Staging
from semlink.languages import Language, language
from semlink.text.light import lemmatise
from semlink.text.tokens import fold, phrase_keys, tokenise
from semlink.wiki.wikitext import without_qualifier

OPENING_LETTERS = 3
_CAPITAL = re.compile(r"(?<![^\W_])[^\W\d_]")


class Form(IntEnum):
    """Added to a key, which keeps the kinds apart in one table."""

    BAG = 0  # its lemmas in any order, which covers plurals and reordered names
    INITIALS = 1
    WORD = 2  # each lemma of a longer title
    OPENING = 3  # of a title of one word


def content_lemmas(texts: list[str], language: Language) -> tuple[Ints, Ints]:
    """(texts, lemmas), in order."""
    joined, offsets = join_texts(texts)
    lemmas, content, _ = lemmatise(joined, tokens := tokenise(joined), language)
    return offsets.searchsorted(tokens.starts[content], "right") - 1, lemmas[content]


def bag_keys(owners: Ints, lemmas: Ints, size: int) -> Ints:
    keys = np.zeros(size, dtype=np.int64)
    np.add.at(keys, owners, lemmas)
    return keys


def opening_keys(words: list[str]) -> Ints:
    return phrase_keys([fold(word[:OPENING_LETTERS]) for word in words]) + Form.OPENING


def stage_title_keys(staging: Staging, language_code: str, batch: tuple[int, list[str]]) -> None:
    """The batch has the first concept's row, and the titles from there on."""
    first, titles = batch
    owners, keys = _title_keys(titles, language(language_code))
    staging.write_columns("title_keys", str(first), [first + owners, keys])


def _title_keys(titles: list[str], spoken: Language) -> tuple[Ints, Ints]:
    """(titles, keys)"""
    bare = list(map(without_qualifier, titles))
    owners, lemmas = content_lemmas(bare, spoken)
    words = np.bincount(owners, minlength=len(titles))
    initials = ["".join(filter(str.isupper, _CAPITAL.findall(title))) for title in bare]
    abbreviated = np.flatnonzero(np.array(list(map(len, initials))) > 1)
    qualified, single = np.flatnonzero(list(map(str.__ne__, titles, bare))), np.flatnonzero(words == 1)
    found = (
        (np.arange(len(titles)), bag_keys(owners, lemmas, len(titles))),
        (qualified, bag_keys(*content_lemmas([titles[at] for at in qualified], spoken), len(qualified))),
        (abbreviated, phrase_keys([initials[at] for at in abbreviated]) + Form.INITIALS),
        (owners[words[owners] > 1], lemmas[words[owners] > 1] + Form.WORD),
        (single, opening_keys([bare[at] for at in single])),
    )
    owners, keys = map(np.concatenate, zip(*found, strict=True))
    return owners[keys != 0], keys[keys != 0]

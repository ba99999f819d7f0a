"""Spelling correction, with the three rules by which SemLinker accepts a suggestion (Charton et al. §5.1.1)."""

import re
from functools import lru_cache
from string import ascii_lowercase

import numpy as np
from rapidfuzz.distance import OSA

from semlink.arrays import MISSING, pick
from semlink.inventory.index import Index
from semlink.text.light import lemma_keys
from semlink.text.tokens import fold, phrase_keys

CORRECTED_CHARACTERS = range(6, 80)  # a shorter text is one edit from too many names
KNOWN_WORD_ARTICLES = 3
LEAST_SIMILARITY = 0.8

_WORD = re.compile(r"[^\W\d_]+")


def accepted(text: str, suggestion: str) -> bool:
    """Rule A: they share a word. B: one edit turns the one into the other. C: they start alike, and are similar."""
    text, suggestion = fold(text), fold(suggestion)
    return (
        not set(_WORD.findall(text)).isdisjoint(_WORD.findall(suggestion))
        or OSA.distance(text, suggestion, score_cutoff=1) <= 1
        or (text[:1] == suggestion[:1] and OSA.normalized_similarity(text, suggestion) >= LEAST_SIMILARITY)
    )


def corrected(text: str, index: Index, *, any_word: bool) -> str | None:
    """The most linked alias that is one edit away, in a word that the wiki hardly knows or, failing that, in any.

    Every edit is looked up, so the cost does not depend on the number of aliases.
    """
    if len(text) not in CORRECTED_CHARACTERS:
        return None
    words = list(_WORD.finditer(text))
    rows = index.word_rows(lemma_keys([word[0].lower() for word in words], index.language))
    known = pick(index.words["documents"], rows) >= KNOWN_WORD_ARTICLES
    known |= np.array([word[0].lower() in index.language.function_words for word in words], dtype=bool)
    suspects = [word for word, flag in zip(words, known, strict=True) if not flag] or words * any_word
    variants = [text[: word.start()] + edit + text[word.end() :] for word in suspects for edit in _edits(word[0])]
    aliases = index.lexicon.aliases(phrase_keys(variants))
    if not (aliases != MISSING).any():
        return None
    return variants[int(pick(index.aliases["total"], aliases).argmax())]


@lru_cache(maxsize=256)
def _edits(word: str) -> list[str]:
    """In the word's own case."""
    letters = sorted({*ascii_lowercase, *fold(word)})
    cuts = [(word[:at].lower(), word[at:].lower()) for at in range(len(word) + 1)]
    edits = [left + right[1:] for left, right in cuts[:-1]]
    edits += [left + right[1] + right[0] + right[2:] for left, right in cuts[:-2]]
    edits += [left + letter + right[skip:] for left, right in cuts for letter in letters for skip in (0, 1)]
    if word.islower():
        return edits
    return [edit.upper() if word[1:].isupper() else edit.capitalize() for edit in edits]

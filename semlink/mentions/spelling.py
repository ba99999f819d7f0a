"""Spelling correction, with the three rules by which SemLinker accepts a suggestion (Charton et al. §5.1.1)."""

import re
from functools import cache
from string import ascii_lowercase

import numpy as np
from rapidfuzz.distance import OSA

from semlink.arrays import Ints, pick
from semlink.inventory.index import Index
from semlink.text.light import among, lemma_keys
from semlink.text.tokens import code_points, fold, span_keys, tokenise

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
    tokens = tokenise(text)
    words = [text[start:end] for start, end in zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True)]
    alphabetic = np.flatnonzero([word.isalpha() and len(word) > 1 for word in words])
    rows = index.word_rows(lemma_keys([word.lower() for word in words], index.language))
    known = (pick(index.words["documents"], rows) >= KNOWN_WORD_ARTICLES) | among(
        tokens.keys, index.language.function_words
    )
    best, heaviest = None, 0.0
    for at in alphabetic[~known[alphabetic]].tolist() or alphabetic.tolist() * any_word:
        edits = _edits(fold(words[at]))
        edited = tokenise(edits)
        phrases = np.tile(tokens.keys, (len(edited), 1))
        phrases[:, at] = edited.keys
        firsts = np.arange(len(edited)) * len(tokens)
        totals = pick(
            index.aliases["total"], index.lexicon.aliases(span_keys(phrases.ravel(), firsts, firsts + len(tokens)))
        )
        if totals.max(initial=0) > heaviest:
            heaviest, word = totals.max(), edits[edited.starts[totals.argmax()] : edited.ends[totals.argmax()]]
            cased = word if words[at].islower() else word.upper() if words[at][1:].isupper() else word.capitalize()
            best = text[: tokens.starts[at]] + cased + text[tokens.ends[at] :]
    return best


def _edits(word: str) -> str:
    """With spaces between. Besides a to z, only the word's own letters are tried."""
    letters = "".join(sorted({*ascii_lowercase, *word}))
    return code_points(f"{word}{letters} ")[_edit_places(len(word), len(letters))].tobytes().decode("utf-32-le")


@cache
def _edit_places(length: int, letters: int) -> Ints:
    """The edits of any word of this length, as places in the word followed by the letters and a space."""
    word = list(range(length))
    cuts = [(word[:at], word[at:]) for at in range(length + 1)]
    edits = [left + right[1:] for left, right in cuts[:-1]]
    edits += [left + right[1::-1] + right[2:] for left, right in cuts[:-2]]
    edits += [
        [*left, length + letter, *right[skip:]] for left, right in cuts for letter in range(letters) for skip in (0, 1)
    ]
    return np.array([place for edit in edits for place in (*edit, length + letters)])

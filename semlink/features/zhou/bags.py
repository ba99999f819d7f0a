"""Many bags of terms in flat arrays, and what pairs of them share."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from semlink.arrays import MISSING, Floats, Ints, expand, group_sums, ratio
from semlink.inventory.index import Index
from semlink.text.light import Analysis
from semlink.text.tokens import UPPER, span_keys

_TERM = 0x7FFFFFFF
_PAIRS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Bags:
    """In order of bag and term. A term is a word's row in the index, or a `phrase_term`."""

    size: int
    owners: Ints
    terms: Ints
    counts: Ints
    weights: Floats

    @classmethod
    def counted(cls, owners: Ints, terms: Ints, size: int) -> Self:
        keys, counts = np.unique((owners << 32 | terms)[terms != MISSING], return_counts=True)
        return cls(size, keys >> 32, keys & _TERM, counts, np.ones(len(keys)))

    def weighted(self, index: Index) -> Self:
        """Bags of words as tf-idf vectors of length 1."""
        weights = (1 + np.log(self.counts)) * index.word_idf(self.terms)
        return replace(self, weights=weights / np.sqrt(group_sums(self.owners, weights**2))[self.owners])

    @cached_property
    def bounds(self) -> Ints:
        return np.searchsorted(self.owners, np.arange(self.size + 1))

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.bounds)

    def locate(self, owners: Ints, terms: Ints) -> Ints:
        """The place of each term in each bag, or MISSING."""
        sought = owners << 32 | terms
        places = np.searchsorted(self._keys[:-1], sought)
        return np.where((self._keys[places] == sought) & (terms != MISSING), places, MISSING)

    @cached_property
    def _keys(self) -> Ints:
        return np.append(self.owners << 32 | self.terms, MISSING)


@dataclass(frozen=True)
class Overlap:
    shared: Floats
    dice: Floats
    cosine: Floats  # of weighted bags


def overlap(left: Bags, lefts: Ints, right: Bags, rights: Ints) -> Overlap:
    """For pairs of bags. It costs the size of the left one."""
    pairs, inverse = np.unique(rights << 32 | lefts, return_inverse=True)
    lefts, rights = pairs & _TERM, pairs >> 32
    shared, cosine = np.zeros((2, len(pairs)))
    filled = np.flatnonzero(right.sizes[rights])
    for start in range(0, len(filled), _PAIRS_AT_ONCE):
        some = filled[start : start + _PAIRS_AT_ONCE]
        pair, own = expand(left.bounds[lefts[some]], left.bounds[lefts[some] + 1])
        other = right.locate(rights[some][pair], left.terms[own])
        met = np.flatnonzero(other != MISSING)
        shared[some] = np.bincount(pair[met], minlength=len(some))
        cosine[some] = group_sums(pair[met], left.weights[own[met]] * right.weights[other[met]], len(some))
    dice = ratio(2 * shared, left.sizes[lefts] + right.sizes[rights])
    return Overlap(shared[inverse], dice[inverse], cosine[inverse])


def phrase_terms(keys: Ints) -> Ints:
    """Half a key is enough to tell the phrases of two texts apart."""
    return keys & _TERM


def content_words(analysis: Analysis, index: Index) -> Ints:
    """Each token's term. MISSING for function words, and for words that the inventory has never seen."""
    lemmas, inverse = np.unique(analysis.lemmas, return_inverse=True)
    return np.where(analysis.content, index.word_rows(lemmas)[inverse], MISSING)


def capitalised_runs(analysis: Analysis) -> tuple[Ints, Ints]:
    """Names, found alike in documents and articles: (first tokens, terms). A sentence's first word alone is none."""
    capital = (analysis.tokens.kinds == UPPER) & analysis.content
    joins = np.zeros(len(capital) + 1, dtype=bool)
    joins[1:-1] = capital[:-1] & capital[1:] & (np.diff(analysis.sentences) == 0)
    firsts, lasts = np.flatnonzero(capital & ~joins[:-1]), np.flatnonzero(capital & ~joins[1:]) + 1
    named = (lasts - firsts > 1) | ~analysis.initial[firsts]
    return firsts[named], phrase_terms(span_keys(analysis.tokens.keys, firsts[named], lasts[named]))

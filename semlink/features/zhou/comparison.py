"""A document beside the texts of its candidates: what the groups of features and the pruning share."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from semlink.arrays import MISSING, Bools, Ints, expand, find
from semlink.features.scene import Scene
from semlink.features.zhou.annex import TEXTS
from semlink.features.zhou.bags import Bags, content_words, phrase_terms
from semlink.features.zhou.texts import Field, Texts, stored_bags
from semlink.text.tokens import MAX_PHRASE_TOKENS, phrase_keys, span_keys

WINDOW_TOKENS = 50  # half on each side of the mention

_open_texts = lru_cache(maxsize=2)(Texts)


class Comparison:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.texts = scene, _open_texts(TEXTS.folder(scene.index))
        concepts = scene.candidates.concepts
        self.withheld: Bools = concepts == scene.index.withheld
        self.vector_rows = np.where(self.withheld, MISSING, find(self.texts.concepts, concepts))
        self.has_text: Bools = self.vector_rows != MISSING
        self._concepts = np.unique(concepts[~self.withheld])
        # Each candidate's bag in `of_concepts`. The withheld article has an empty one, after the others.
        self.bag = np.where(self.withheld, len(self._concepts), np.searchsorted(self._concepts, concepts))
        self._fields: dict[Field, Bags] = {}

    def of_concepts(self, field: Field) -> Bags:
        if field not in self._fields:
            bags = stored_bags(self.texts.terms, field, self._concepts)
            self._fields[field] = replace(bags, size=bags.size + 1)
        return self._fields[field]

    @cached_property
    def words(self) -> Ints:
        return content_words(self.scene.analysis, self.scene.index)

    @cached_property
    def document(self) -> Bags:
        return one_bag(self.words).weighted(self.scene.index)

    @cached_property
    def window_bounds(self) -> tuple[Ints, Ints]:
        mentions, reach = self.scene.mentions, WINDOW_TOKENS // 2
        return np.maximum(mentions.firsts - reach, 0), np.minimum(mentions.lasts + reach, len(self.words))

    @cached_property
    def windows(self) -> Bags:
        """For each mention, the words around it."""
        mentions = self.scene.mentions
        owners, tokens = expand(*self.window_bounds)
        around = (tokens < mentions.firsts[owners]) | (tokens >= mentions.lasts[owners])
        return Bags.counted(owners[around], self.words[tokens[around]], len(mentions)).weighted(self.scene.index)

    @cached_property
    def phrases(self) -> tuple[Ints, Ints]:
        """Every short run of the document's tokens: (first tokens, terms)."""
        keys = self.scene.analysis.tokens.keys
        starts = np.arange(len(keys))
        firsts, lasts = expand(starts, np.minimum(starts + MAX_PHRASE_TOKENS, len(keys)))
        return firsts, phrase_terms(span_keys(keys, firsts, lasts + 1))

    @cached_property
    def mention_terms(self) -> Ints:
        """For each candidate, its mention as a phrase."""
        return phrase_terms(phrase_keys(self.scene.mentions.texts))[self.scene.candidates.mentions]


def one_bag(terms: Ints) -> Bags:
    return Bags.counted(np.zeros(len(terms), dtype=np.int64), terms, 1)

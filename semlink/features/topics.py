"""How well the words around the links to a candidate match the whole document. Most concepts have no other text."""

import numpy as np

from semlink.arrays import MISSING, find, pick, ranks
from semlink.features.scene import Features, Scene

MOST_KEYWORDS = 40


def topic(scene: Scene) -> Features:
    index, analysis = scene.index, scene.analysis
    lemmas, counts = np.unique(analysis.lemmas[analysis.content], return_counts=True)
    words = index.word_rows(lemmas)
    weights = (1 + np.log(counts)) * index.word_idf(words) * (pick(index.words["in_contexts"], words) > 1)
    keywords = (ranks(words * 0, weights) < MOST_KEYWORDS) & (words != MISSING) & (weights > 0)
    words, weights = words[keywords], weights[keywords] / weights[keywords].sum()

    concepts, inverse = np.unique(scene.candidates.concepts, return_inverse=True)
    keys = index.contexts["key"]
    known = np.searchsorted(keys, (concepts + 1) << 32) - np.searchsorted(keys, concepts << 32)
    together = pick(index.contexts["count"], find(keys, (concepts[:, None] << 32 | words).ravel()))
    together = together.reshape(len(concepts), len(words))
    expected = (known[:, None] + 20) * index.words["in_contexts"][words] / max(len(keys), 1)
    return {
        "keywords_met": ((together > 0) @ weights)[inverse],
        "keywords_favoured": (np.log1p(together / expected) @ weights)[inverse],
        "context_words": np.log1p(known)[inverse],
    }

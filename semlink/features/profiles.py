"""How alike two documents are, for feature 14: cosines of tf-idf vectors over concepts and over words."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from semlink.arrays import MISSING, Floats, Ints, expand, find, ranks, ratio
from semlink.features.scene import Scene

MOST_TERMS = 200
_PAIRS_AT_ONCE = 20_000
# Terms are durable ids and word keys, so a stored profile still holds under a newer inventory.
_TERM = np.dtype([("key", "<i8"), ("weight", "<f4")])


def concept_profile(scene: Scene) -> bytes:
    index = scene.index
    concepts, counts = np.unique(scene.candidates.concepts[scene.certain], return_counts=True)
    return _pack(index.concepts["id"][concepts], counts * index.idf(index.inlinks.sizes(concepts)))


def word_profile(scene: Scene) -> bytes:
    lemmas, counts = np.unique(scene.analysis.lemmas[scene.analysis.content], return_counts=True)
    return _pack(lemmas, (1 + np.log(counts)) * scene.index.word_idf(scene.index.word_rows(lemmas)))


def name_profile(scene: Scene) -> bytes:
    """The words of the document's names, known or not."""
    names = scene.mentions.name
    tokens = expand(scene.mentions.firsts[names], scene.mentions.lasts[names])[1]
    lemmas = np.unique(scene.analysis.lemmas[tokens[scene.analysis.content[tokens]]])
    return _pack(lemmas, scene.index.word_idf(scene.index.word_rows(lemmas)))


class Profiles:
    def __init__(self, packed: Sequence[bytes]) -> None:
        terms = np.frombuffer(b"".join(packed), dtype=_TERM)
        self._keys, columns = np.unique(terms["key"], return_inverse=True)
        offsets = np.cumsum([0] + [len(profile) // _TERM.itemsize for profile in packed])
        self._vectors = csr_array(
            (terms["weight"].astype(np.float64), columns, offsets), shape=(len(packed), len(self._keys))
        )

    def cosines(self, firsts: Ints, seconds: Ints) -> Floats:
        """For pairs of documents, by their place in the list."""
        pairs, inverse = np.unique(firsts << 32 | seconds, return_inverse=True)
        cosines = np.zeros(len(pairs))
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            some = pairs[start : start + _PAIRS_AT_ONCE]
            products = self._vectors[some >> 32] * self._vectors[some & 0xFFFFFFFF]
            cosines[start : start + len(some)] = products.sum(axis=1)
        return cosines[inverse]

    def contributions(self, firsts: Ints, seconds: Ints, keys: Ints) -> Floats:
        """What one term adds to the cosine of each pair."""
        columns = find(self._keys, keys)
        held = columns != MISSING
        products = np.zeros(len(keys))
        if held.any():
            products[held] = self._vectors[firsts[held], columns[held]] * self._vectors[seconds[held], columns[held]]
        return products


def _pack(keys: Ints, weights: Floats) -> bytes:
    kept = ranks(np.zeros_like(keys), weights) < MOST_TERMS
    terms = np.empty(kept.sum(), dtype=_TERM)
    terms["key"], terms["weight"] = keys[kept], ratio(weights[kept], float(np.linalg.norm(weights[kept])))
    return terms.tobytes()

"""Texts as short vectors: by latent semantic indexing for pruning (§3), and as LDA's topics for features (§4.2)."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
from scipy.sparse import csr_array
from scipy.special import digamma

from semlink.arrays import MISSING, Floats, Ints, find, ratio
from semlink.features.zhou.bags import Bags

MOST_WORDS = 10_000
DIMENSIONS, TOPICS = 100, 50
SEED = 0
_TOPIC_PRIOR = 0.1
_PASSES, _ITERATIONS = 3, 12
# In a sample of some size, the words of most texts and of very few say nothing about topics.
_SIZEABLE, _MOST_SHARE, _FEWEST_TEXTS = 500, 0.3, 3


@dataclass(frozen=True)
class Spaces:
    vocabulary: Ints  # ascending rows of the index's words; the others have a row for each
    axes: Floats
    word_topics: Floats  # the exponential of each word's expected log probability in each topic

    @classmethod
    def fitted(cls, sample: Bags) -> Self:
        from sklearn.decomposition import LatentDirichletAllocation
        from sklearn.utils.extmath import randomized_svd

        words, texts = np.unique(sample.terms, return_counts=True)
        if sample.size >= _SIZEABLE:
            telling = (texts >= _FEWEST_TEXTS) & (texts <= _MOST_SHARE * sample.size)
            words, texts = words[telling], texts[telling]
        vocabulary = np.sort(words[np.argsort(-texts, kind="stable")[:MOST_WORDS]])
        if not len(vocabulary):
            return cls(vocabulary, *np.zeros((2, 0, 1), dtype=np.float32))
        axes = randomized_svd(_matrix(sample, sample.weights, vocabulary), DIMENSIONS, random_state=SEED)[2]
        topics = LatentDirichletAllocation(
            min(TOPICS, sample.size),
            doc_topic_prior=_TOPIC_PRIOR,
            learning_method="online" if sample.size >= _SIZEABLE else "batch",
            max_iter=_PASSES,
            max_doc_update_iter=2 * _ITERATIONS,
            random_state=SEED,
        ).fit(_matrix(sample, sample.counts, vocabulary))
        return cls(
            vocabulary, *(np.ascontiguousarray(m.T, np.float32) for m in (axes, topics.exp_dirichlet_component_))
        )

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(*(np.load(folder / f"{field.name}.npy", mmap_mode="r") for field in fields(cls)))

    def write(self, folder: Path) -> None:
        for field in fields(self):
            np.save(folder / f"{field.name}.npy", getattr(self, field.name))

    def directions(self, bags: Bags) -> Floats:
        """Each weighted bag in LSI's space, with length 1."""
        vectors = _matrix(bags, bags.weights, self.vocabulary) @ self.axes
        return ratio(vectors, np.linalg.norm(vectors, axis=1, keepdims=True))

    def topics(self, bags: Bags) -> Floats:
        """Each bag's share of each topic, all 0 without a known word.

        This is LDA's variational step for all bags at once. scikit-learn takes them singly, and is slow to import.
        """
        counts = _matrix(bags, bags.counts, self.vocabulary)
        sizes, of_words = np.diff(counts.indptr), self.word_topics[counts.indices]
        assigned = np.ones((bags.size, self.word_topics.shape[1]), dtype=np.float32)
        scaled = counts.copy()
        for _ in range(_ITERATIONS):
            leaning = np.exp(digamma(assigned + _TOPIC_PRIOR))
            scaled.data = counts.data / (np.einsum("wt,wt->w", leaning.repeat(sizes, axis=0), of_words) + 1e-30)
            assigned = leaning * (scaled @ self.word_topics)
        return ratio(assigned, assigned.sum(axis=1, keepdims=True))


def _matrix(bags: Bags, values: Floats | Ints, vocabulary: Ints) -> csr_array:
    columns = find(vocabulary, bags.terms)
    known = columns != MISSING
    entries = values[known].astype(np.float32), (bags.owners[known], columns[known])
    return csr_array(entries, shape=(bags.size, len(vocabulary)))

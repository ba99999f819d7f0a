"""What Milne and Witten's disambiguator (2008) reads: commonness, relatedness and the quality of the context."""

import numpy as np

from semlink.arrays import ranks
from semlink.features.cooccurrence import MOST_CONTEXT_SENSES
from semlink.features.family import Family
from semlink.features.inlinks import relatedness
from semlink.features.scene import Features, Scene

VALIDITY = "validity"  # the log odds that a model's `sense_trees` give a candidate
SENSE_INPUTS = ("prior", "relatedness", "context_quality")


def context_quality(scene: Scene) -> Features:
    """Each unambiguous concept of the text adds the mean of its link probability and its relatedness to the others."""
    candidates = scene.candidates
    concepts, firsts = np.unique(candidates.concepts[scene.certain], return_index=True)
    telling = scene.telling[candidates.mentions[scene.certain[firsts]]]
    kept = ranks(concepts * 0, telling) < MOST_CONTEXT_SENSES
    related = relatedness(scene.index, concepts[kept], concepts[kept])
    np.fill_diagonal(related, 0)
    weights = (telling[kept] + related.sum(axis=1) / max(len(related) - 1, 1)) / 2
    return {"context_quality": np.full(len(candidates), weights.sum())}


MILNE_WITTEN = Family(("context_quality", VALIDITY), context_quality)

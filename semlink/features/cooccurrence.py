"""How well a candidate fits the document's other concepts: features 3, 4 and 5."""

import numpy as np

from semlink.arrays import MISSING, Floats, Ints, ranks, ratio
from semlink.features.inlinks import relatedness, shared_sources
from semlink.features.scene import Features, Scene
from semlink.inventory.index import Index

MOST_CONTEXT_SENSES = 100  # the most keyphrase-like are kept, so that a book costs no more a mention than a page


def cooccurrence(scene: Scene) -> Features:
    index, candidates = scene.index, scene.candidates
    # Repeated names have the same values, which are computed once.
    aliases = np.where(scene.only_listed, MISSING - 1 - scene.names, scene.mentions.aliases)[candidates.mentions]
    _, distinct, inverse = np.unique(aliases << 32 | candidates.concepts, return_index=True, return_inverse=True)
    aliases, concepts, senses = aliases[distinct], candidates.concepts[distinct], candidates.senses[distinct]
    telling = scene.telling[candidates.mentions[distinct]]
    context = np.unique(inverse[scene.certain])
    context = context[ranks(np.zeros_like(context), telling[context]) < MOST_CONTEXT_SENSES]

    related = relatedness(index, concepts, concepts[context])
    others = aliases[:, None] != aliases[context]  # a mention is not its own context
    indicative = (related * others)[context].sum(axis=1) / max(len(context) - 1, 1)
    weights = others * (indicative + 0.01) * telling[context]
    weights = ratio(weights, weights.sum(axis=1, keepdims=True))
    average = (related * weights).sum(axis=1)[inverse]
    cooccurring = (_cooccurrence(index, aliases, senses, context) * weights).sum(axis=1)[inverse]

    informed = index.inlinks.sizes(concepts[context]) > 0
    judged = (others & informed).sum(axis=1)[inverse] * index.inlinks.sizes(candidates.concepts) > 0
    return {
        "relatedness": average,
        "unrelated": judged & (average == 0),  # no links to judge by is no evidence against
        "cooccurrence": np.where(weights.sum(axis=1)[inverse] > 0, cooccurring, 0.5),
        "relatedness_share": scene.share(average),
        "closest_relatedness": (related * others).max(axis=1, initial=0)[inverse],
    }


def _cooccurrence(index: Index, aliases: Ints, senses: Ints, context: Ints) -> Floats:
    """p(both concepts | both aliases) above chance, moved to between 0 and 1. A half says nothing."""
    known = np.flatnonzero(senses != MISSING)
    together = np.zeros((len(senses), len(context)))
    together[known] = shared_sources(index.sense_sources, senses[known], senses[context])
    _, starts, group, rivals = np.unique(aliases, return_index=True, return_inverse=True, return_counts=True)
    totals = np.add.reduceat(together, starts)[group]
    # A context alias counts with its one nearly certain concept.
    above_chance: Floats = np.where(totals > 0, ratio(together, totals) - 1 / rivals[group, None], 0)
    return (above_chance + 1) / 2

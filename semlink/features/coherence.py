"""A second pass over a document's concepts, whose context is the likeliest answer for each name, certain or not."""

import numpy as np

from semlink.arrays import MISSING, Floats, Ints, find, group_maxima, group_sums, pick, ranks, ratio
from semlink.features.cooccurrence import MOST_CONTEXT_SENSES
from semlink.features.inlinks import links_among, locate, relatedness, sample_weights, sampled
from semlink.features.scene import Features, Scene
from semlink.inventory.columns import Columns
from semlink.mentions.borrowing import fame

# The first pass: a logistic fit of the local features, rounded. The last term is the odds of all other answers.
_FIRST_PASS = {"log_prior": 4.0, "relatedness": 3.5, "same_title": 1.2, "context_share": 1.0}
_OTHER_ODDS = 0.5


def first_pass(scene: Scene, local: Features) -> Floats:
    """Another annotator's list is trusted to hold the answer, and a concept's fame adds to its prior."""
    candidates = scene.candidates
    closed, famed = candidates.closed[candidates.mentions], candidates.priors + fame(candidates, scene.index)
    terms = local | {"log_prior": np.where(closed, np.log(famed) / 5, local["log_prior"])}
    odds = np.exp(sum(weight * terms[name] for name, weight in _FIRST_PASS.items()))
    likelihoods: Floats = odds / (group_sums(candidates.mentions, odds)[candidates.mentions] + _OTHER_ODDS * ~closed)
    return likelihoods


def coherence(scene: Scene, local: Features) -> Features:
    index, candidates = scene.index, scene.candidates
    likelihoods = first_pass(scene, local)

    # Repeated names have the same values, which are computed once.
    distinct, inverse = scene.distinct
    names, concepts, likely = (
        scene.names[candidates.mentions][distinct],
        candidates.concepts[distinct],
        likelihoods[distinct],
    )
    trust = likely * np.sqrt(scene.telling[candidates.mentions[distinct]].clip(0, 1))
    context = np.flatnonzero((ranks(names, likely) == 0) & (likely > 0.3))
    context = context[ranks(concepts[context], trust[context]) == 0]
    context = context[ranks(context * 0, trust[context]) < MOST_CONTEXT_SENSES]
    context = context[np.argsort(concepts[context])]

    others = (names[:, None] != names[context]) & (concepts[:, None] != concepts[context])
    related = relatedness(index, concepts, concepts[context]) * others
    weights = others * trust[context]
    # A page is like the document if it links the document's rarer concepts, and not much else.
    worth = trust[context] * index.concept_idf(concepts[context])
    linker, pages = sampled(index.inlinks, concepts[context])
    overlaps = group_sums(locate(pages, pages), worth[linker])
    own_worth, scale = pick(worth, find(concepts[context], concepts)), np.sqrt((worth**2).sum()) + 1

    def likeness(table: Columns, owners: Ints) -> tuple[Floats, Floats, Floats]:
        known = np.flatnonzero(owners != MISSING)
        which, sources = sampled(table, owners[known])
        which = known[which]
        shared = (pick(overlaps, locate(pages, sources)) - own_worth[which]).clip(0)
        cosines = shared / scale / np.sqrt(index.outlinks[sources] + 10)
        sums = group_sums(which, cosines, len(owners))
        mean = ratio(sums, np.bincount(which, minlength=len(owners)))
        squares = group_sums(which, cosines**2, len(owners))
        squares[known] *= sample_weights(table, owners[known])
        return group_maxima(which, cosines, len(owners)), mean, squares

    by_concept, (each, place) = ranks(concepts, likely), np.unique(concepts, return_inverse=True)
    linking_answers, linked = links_among(index, concepts[context], each)
    linking, linked_answers = links_among(index, each, concepts[context])
    best, second = (group_maxima(place, likely * (by_concept == rank), len(concepts)) for rank in (0, 1))
    features = {
        "first_pass": likely,
        "named_elsewhere": np.where(by_concept == 0, second[place], best[place]),
        "answer_relatedness": ratio((related * weights).sum(axis=1), weights.sum(axis=1)),
        "closest_answers": np.sort(related * trust[context], axis=1)[:, -3:].sum(axis=1),
        "linked_from_answers": group_sums(linked, trust[context][linking_answers], len(each))[place],
        "links_to_answers": group_sums(linking, worth[linked_answers], len(each))[place] / scale,
        **dict(zip(("closest_page", "mean_page", "all_pages"), likeness(index.inlinks, concepts), strict=True)),
        **dict(
            zip(
                ("closest_use", "mean_use", "all_uses"),
                likeness(index.sense_sources, candidates.senses[distinct]),
                strict=True,
            )
        ),
    }
    return {name: values[inverse] for name, values in features.items()}

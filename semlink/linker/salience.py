"""How much each mention deserves a link: by the model's detector, or else by its keyphraseness."""

from collections.abc import Sequence

import numpy as np

from semlink.arrays import MISSING, Floats, group_maxima, group_sums, pick, ranks
from semlink.features.local import CANDIDATE_FEATURES, SCOPE_FEATURES
from semlink.features.scene import Scene
from semlink.features.topics import CONCEPT_FEATURES, Topics, topics
from semlink.linker.scenes import Scored
from semlink.mentions.spotting import keyphraseness
from semlink.model.ranker import predict
from semlink.model.weights import Model

_OF_SCOPE = ("head_idf", "morphological_ties")


def saliences(scenes: Sequence[Scene], model: Model, scored: Sequence[Scored]) -> list[Floats]:
    if model.detector is None:
        return [keyphraseness(scene.index, scene.mentions.aliases).clip(0, 1).round(4) for scene in scenes]
    found = list(map(topics_of, scenes, scored))
    chances = predict(model.detector, "detector", [(one.names, one.inputs) for one in found])
    return [of_topics[one.of_mentions].round(4) for one, of_topics in zip(found, chances, strict=True)]


def topics_of(scene: Scene, scored: Scored) -> Topics:
    """By each mention's own evidence, before any tie: later documents and corrections do not change a salience."""
    of_candidates, _, of_scope, scores, scopes, nil_scores, nil_scopes = scored
    owners, size = scene.candidates.mentions, len(scene.mentions)
    highest = np.maximum(group_maxima(owners, scores, size, -np.inf), nil_scores)
    nil_odds = np.exp(nil_scores - highest)
    totals = group_sums(owners, np.exp(scores - highest[owners]), size) + nil_odds
    best = np.full(size, MISSING)
    leading = np.flatnonzero((ranks(owners, scores) == 0) & (scores > nil_scores[owners]))
    best[owners[leading]] = leading
    judged = {
        "confidence": 1 / totals,
        "nil_probability": nil_odds / totals,
        "scope": np.where(best == MISSING, nil_scopes, pick(scopes, best)),
        **{
            name: pick(of_candidates[:, CANDIDATE_FEATURES.index(name)], best) for name in (*CONCEPT_FEATURES, "ranker")
        },
        **{name: of_scope[:, SCOPE_FEATURES.index(name)] for name in _OF_SCOPE},
    }
    return topics(scene, pick(scene.candidates.concepts, best, MISSING), judged)

"""How well a name fits a concept, whatever the context: features 1 and 2, and more of their kind."""

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from semlink.arrays import Bools, Floats, group_maxima, pick
from semlink.features.scene import Features, Scene

MOST_CANONICAL_NAMES = 50


def prominence(scene: Scene) -> Features:
    index, mentions, candidates = scene.index, scene.mentions, scene.candidates
    sense = {
        name: pick(index.senses[name], candidates.senses) for name in ("count", "weight", "canonical", "bare", "listed")
    }
    capitalised = pick(index.senses["capitalised"], candidates.senses, 0.5)
    owners, own = candidates.mentions, index.concepts["own"][candidates.concepts]
    case_tells = mentions.capitalised[owners] | ~mentions.name[owners]
    return {
        "bias": np.ones(len(candidates)),
        "prior": candidates.priors,
        "edit_distance": _edit_distance(scene),
        "log_prior": np.log(candidates.priors.clip(1e-4)) / 5,
        "first": np.diff(owners, prepend=-1) > 0,
        "support": np.log1p(np.where(own, 1, sense["weight"])) / 5,  # an own concept's weight is only borrowed
        "inlinks": np.log1p(index.inlinks.sizes(candidates.concepts)) / 5,
        "same_title": _same_title(scene) | (own & sense["canonical"]),
        "canonical": sense["canonical"],
        "bare_title": sense["bare"],
        "listed": sense["listed"],
        "other_case": case_tells * np.abs(capitalised - mentions.name[owners]) * (sense["count"] > 0),
    }


def _same_title(scene: Scene) -> Bools:
    """Look-up ignores case, accents and dashes, which may be all that tells two titles apart."""
    same: Bools = scene.index.titled(scene.mentions.texts)[scene.candidates.mentions] == scene.candidates.concepts
    return same


def _edit_distance(scene: Scene) -> Floats:
    candidates = scene.candidates
    candidate, names = scene.index.names.rows_of(candidates.concepts, MOST_CANONICAL_NAMES)
    texts = [text.lower() for text in scene.mentions.texts]
    similarities = cpdist(
        [texts[mention] for mention in candidates.mentions[candidate].tolist()],
        scene.index.names.texts("text", names),
        scorer=Levenshtein.normalized_similarity,
    )
    return 1 - group_maxima(candidate, similarities, len(candidates))

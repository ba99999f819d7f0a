"""How well a name fits a concept, whatever the context: features 1 and 2, and more of their kind."""

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from semlink.arrays import Bools, Floats, group_maxima, pick, run_starts
from semlink.features.scene import Features, Scene
from semlink.text.tokens import fold

MOST_CANONICAL_NAMES = 50
LONGEST_LIKELY_ACRONYM = 4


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
        "first": run_starts(owners),
        "support": np.log1p(np.where(own, 1, sense["weight"])) / 5,  # an own concept's weight is only borrowed
        "inlinks": np.log1p(index.inlinks.sizes(candidates.concepts)) / 5,
        "same_title": _same_title(scene, sense["canonical"]) | (own & sense["canonical"]),
        "canonical": sense["canonical"],
        "bare_title": sense["bare"],
        "listed": sense["listed"],
        "other_case": case_tells * np.abs(capitalised - mentions.name[owners]) * (sense["count"] > 0),
    }


def _same_title(scene: Scene, canonical: Bools) -> Bools:
    """Look-up ignores case, accents and dashes, which may be all that tells two titles apart.

    Where no title is exact, one counts that a typist or a headline would have written so: Kucera for Kučera, LONDON.
    """
    index, texts, candidates = scene.index, scene.mentions.spellings, scene.candidates
    same: Bools = index.titled(texts)[candidates.mentions] == candidates.concepts
    near = np.flatnonzero(canonical & (scene.best(same)[candidates.mentions] == 0))
    pairs = zip(candidates.mentions[near].tolist(), index.titles_of(candidates.concepts[near]), strict=True)
    same[near] = [_typed_as(texts[mention], title) for mention, title in pairs]
    return same


def _typed_as(text: str, title: str) -> bool:
    shouted = text.isupper() and len(text) > LONGEST_LIKELY_ACRONYM
    return fold(text) == fold(title) and (shouted or [*map(str.isupper, text[1:])] == [*map(str.isupper, title[1:])])


def _edit_distance(scene: Scene) -> Floats:
    candidates = scene.candidates
    candidate, names = scene.index.names.rows_of(candidates.concepts, MOST_CANONICAL_NAMES)
    texts = [text.lower() for text in scene.mentions.spellings]
    similarities = cpdist(
        [texts[mention] for mention in candidates.mentions[candidate].tolist()],
        scene.index.names.texts("text", names),
        scorer=Levenshtein.normalized_similarity,
    )
    return 1 - group_maxima(candidate, similarities, len(candidates))

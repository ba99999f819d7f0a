"""Labelled documents as another annotator would hand them over: with candidates that no alias names."""

from dataclasses import replace

import numpy as np

from semlink.arrays import MISSING
from semlink.evaluation.gold import GoldDocument
from semlink.features.scene import Scene
from semlink.mentions.borrowing import fame, without_aliases
from semlink.mentions.widening import Origin

# An alias's concepts need not bear its name, as a list's do, so their fame alone would be a worse guide than a list's.
_FAME_SHARE = 0.2


def with_lists(document: GoldDocument, scene: Scene) -> GoldDocument:
    """Each mention is given its alias's candidates, or failing those its own concept.

    Were that added to every list, a candidate without a prior would always be the right one.
    """
    named = scene.candidates.origins == Origin.ALIAS
    places = scene.mentions.given[scene.candidates.mentions[named]].tolist()
    lists: list[list[str]] = [[] for _ in document.mentions or ()]
    for place, title in zip(places, scene.index.titles_of(scene.candidates.concepts[named]), strict=True):
        if place != MISSING:
            lists[place].append(title)
    mentions = [
        mention.model_copy(update={"candidates": sorted(listed or mention.concepts)})
        for mention, listed in zip(document.mentions or (), lists, strict=True)
    ]
    return document.model_copy(update={"mentions": mentions})


def unanchored(scene: Scene, share: float, random: np.random.Generator) -> Scene:
    """As if no link used this share of the names that have a list."""
    candidates = scene.candidates
    chosen = candidates.closed & (random.random(len(scene.mentions)) < share)[scene.names]
    priors = scene.share((1 - _FAME_SHARE) * candidates.priors + _FAME_SHARE * fame(candidates, scene.index))
    mentions, candidates = without_aliases(scene.mentions, candidates, chosen, priors)
    return replace(scene, mentions=mentions, candidates=candidates)

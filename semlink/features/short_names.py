"""What the document's fuller names say about a short one."""

import numpy as np

from semlink.arrays import MISSING, Floats, find, pick
from semlink.features.scene import Features, Scene


def short_names(scene: Scene, likelihoods: Floats) -> tuple[Features, Features]:
    """Of each candidate, and of each mention. `likelihoods` are the first pass's."""
    mentions, candidates = scene.mentions, scene.candidates
    fuller, places = mentions.fuller.mentions, np.arange(len(mentions))
    keys = candidates.mentions << 32 | candidates.concepts
    order = np.argsort(keys)
    there = pick(order, find(keys[order], fuller[candidates.mentions] << 32 | candidates.concepts), MISSING)
    alone = fuller == MISSING
    heads = [form.head for form in mentions.forms]
    of_candidates = {"in_fuller": pick(likelihoods, there), "fuller_prior": pick(candidates.priors, there)}
    of_mentions = {
        "fuller_surname": mentions.fuller.surname,
        "fuller_choices": mentions.fuller.choices,
        "fuller_person": pick(mentions.person, fuller),
        "fuller_head": np.array([heads[at] == head for at, head in zip(fuller.tolist(), heads, strict=True)]),
        "fuller_before": fuller < places,
        "fuller_likelihood": pick(scene.best(likelihoods), fuller),
    }
    return (
        {name: np.where(alone[candidates.mentions], -1, values) for name, values in of_candidates.items()},
        {name: np.where(alone, -1.0, values) for name, values in of_mentions.items()},
    )

"""Whether the type in a candidate's title, such as `(planet)`, occurs in the text: features 7, 8 and 9."""

import numpy as np

from semlink.arrays import MISSING, Floats, Ints, find, group_sums
from semlink.features.scene import Features, Scene
from semlink.text.tokens import span_keys

LONGEST_DESCRIPTOR_TOKENS = 4


def descriptors(scene: Scene) -> Features:
    analysis, candidates = scene.analysis, scene.candidates
    candidate, rows = scene.index.descriptors.rows_of(candidates.concepts)
    keys, descriptor = np.unique(scene.index.descriptors["key"][rows], return_inverse=True)
    found = []
    for length in range(1, LONGEST_DESCRIPTOR_TOKENS + 1):
        firsts = np.arange(len(analysis.tokens) - length + 1)
        match = find(keys, span_keys(analysis.tokens.keys, firsts, firsts + length))
        found.append((match << 32 | analysis.sentences[firsts])[match != MISSING])
    occurrences = np.sort(np.concatenate(found))
    sentence = scene.mentions.sentences[candidates.mentions[candidate]]

    def count(first: Ints | int, last: Ints | int) -> Floats:
        between = np.searchsorted(occurrences, (descriptor << 32) + last, "right")
        return group_sums(
            candidate, between - np.searchsorted(occurrences, (descriptor << 32) + first), len(candidates)
        )

    here = count(sentence, sentence)
    return {
        "descriptor_sentence": scene.share(here),
        "descriptor_neighbours": scene.share(count(sentence - 1, sentence + 1) - here),
        "descriptor_document": scene.share(count(0, 2**31)),
    }

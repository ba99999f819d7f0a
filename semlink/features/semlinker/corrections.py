"""The corrections of labels and by coreference (§5.2.2)."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from semlink.arrays import MISSING, Ints
from semlink.features.semlinker.annotations import MOST_RANKED, Annotations, Label, commonest
from semlink.text.tokens import MAX_PHRASE_TOKENS


def correct(annotations: Annotations) -> Annotations:
    """A part of a name takes that name's label. Then a chain's longest name gives all members their first rank."""
    named = annotations.labels != Label.NO_NAME
    holders = _holders(annotations)
    held = named & (holders != MISSING)
    labels = np.where(held, annotations.labels[holders], annotations.labels)
    # Only a person goes by a part of the name: Dunmarrow is not Dunmarrow Rovers.
    longest = np.where(held & (labels == Label.PERSON), holders, annotations.queries)
    voters = annotations.voters
    voters = voters[named[voters] & (annotations.firsts[voters] != MISSING)]
    concepts, _ = commonest(annotations.names[voters], annotations.firsts[voters], annotations.names[longest])
    concepts = np.where(named & annotations.allowed(concepts), concepts, MISSING)
    return replace(annotations, labels=labels, ranked=_promoted(annotations.ranked, concepts))


def _holders(annotations: Annotations) -> Ints:
    """For each mention, the first mention of the longest other name that has its words in a row."""
    voters = annotations.voters
    voters = voters[annotations.labels[voters] != Label.NO_NAME]
    examples = np.sort(voters[np.unique(annotations.names[voters], return_index=True)[1]])
    names = {at: annotations.lemmas[annotations.names[at]].split() for at in examples.tolist()}
    parts: dict[str, int] = {}
    for at, words in sorted(names.items(), key=lambda name: -len(name[1])):
        if len(words) <= MAX_PHRASE_TOKENS:
            for first, last in combinations(range(len(words) + 1), 2):
                if last - first < len(words):
                    parts.setdefault(" ".join(words[first:last]), at)
    return np.array([parts.get(lemma, MISSING) for lemma in annotations.lemmas], dtype=np.int64)[annotations.names]


def _promoted(ranked: Ints, concepts: Ints) -> Ints:
    """Each row with its concept in front, unless that is MISSING."""
    longer = np.column_stack((concepts, np.where(ranked == concepts[:, None], MISSING, ranked)))
    return np.take_along_axis(longer, np.argsort(longer == MISSING, axis=1, kind="stable"), axis=1)[:, :MOST_RANKED]

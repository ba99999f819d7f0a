"""Link extraction (§5.3): each mention is a query, answered by the annotations that have its expanded form."""

import numpy as np

from semlink.arrays import Ints
from semlink.features.semlinker.annotations import Annotations, Label, commonest


def extract(annotations: Annotations) -> Ints:
    """Each mention's concept, or MISSING for a NIL."""
    firsts, voters, asked = annotations.firsts, annotations.voters, annotations.names[annotations.queries]
    at_position = firsts[annotations.positions]
    best, share = commonest(annotations.names[voters], firsts[voters], asked)
    labelled = annotations.names * len(Label) + annotations.labels
    asked_with_label = asked * len(Label) + annotations.labels[annotations.positions]
    best_of_label, share_of_label = commonest(labelled[voters], firsts[voters], asked_with_label)
    several_words = np.array([" " in lemma for lemma in annotations.lemmas], dtype=bool)[asked]
    rules = (
        (share == 1, best),  # Perfectmatch
        ((share_of_label > 0.5) & (best_of_label == at_position), at_position),  # BestKeyAtPos
        ((share > 0.5) & several_words, best),  # BestKey
    )
    answers = np.select([holds for holds, _ in rules], [answer for _, answer in rules], at_position)  # KeyAtPos
    return np.where(annotations.allowed(answers), answers, firsts)

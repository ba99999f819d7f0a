"""What a mention's chart shows."""

from collections import defaultdict
from typing import NamedTuple

from semlink.export.corpus import Concept, rows_of
from semlink.graph.engine import Engine


class Share(NamedTuple):
    name: str
    share: float


class Label(NamedTuple):
    concept: Concept | None  # None for NIL
    score: float
    shares: list[Share]  # they add up to the score


class Tie(NamedTuple):
    formula: str
    score: float
    other: int  # the mention at the other end
    text: str  # of that mention


def read_labels(engine: Engine, mentions: dict[str, int]) -> dict[int, list[Label]]:
    """For each mention of a `mention_range`, NIL and its candidates, the best first."""
    labels: dict[int, list[Label]] = {}
    for mention, nil_score, title, own_id, wiki, score, carried in rows_of(engine.run("export/labels", **mentions)):
        if mention not in labels:
            labels[mention] = [Label(None, nil_score, [Share("the mention's features", nil_score)])]
        if score is not None:
            name = "features carried from a longer mention" if carried else "the candidate's features"
            labels[mention].append(Label(Concept(title, own_id, wiki), score, [Share(name, score)]))
    for own in labels.values():
        own.sort(key=lambda label: (-label.score, [part or "" for part in label.concept or ()]))
    return labels


def read_ties(engine: Engine, mentions: dict[str, int]) -> dict[int, list[Tie]]:
    """For each mention of a `mention_range`, its ties, the strongest first."""
    ties = defaultdict(list)
    for mention, *tie in rows_of(engine.run("export/ties", **mentions)):
        ties[mention].append(Tie(*tie))
    for own in ties.values():
        own.sort(key=lambda tie: (-abs(tie.score), tie))
    return ties

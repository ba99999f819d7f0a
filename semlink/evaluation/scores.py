"""Accuracy and B³ for given mentions."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from semlink.evaluation.gold import GoldDocument


def score(gold: Iterable[GoldDocument], output: Iterable[Mapping[str, Any]]) -> dict[str, float]:
    """Percentages, for `link`'s output on the same documents. Titles must match exactly."""
    pairs = [
        pair
        for document, linked in zip(gold, output, strict=True)
        for pair in zip(document.mentions or [], linked["mentions"], strict=True)
    ]
    labelled = [(wanted.concept, found["concept"]) for wanted, found in pairs if wanted.labelled]
    groups = {
        "accuracy": labelled,
        "accuracy on linkable mentions": [pair for pair in labelled if pair[0] is not None],
        "accuracy on NILs": [pair for pair in labelled if pair[0] is None],
    }
    scores = {name: sum(a == b for a, b in some) / len(some) for name, some in groups.items() if some}
    clustered = [(wanted.entity, found["cluster"], wanted.concept) for wanted, found in pairs if wanted.entity]
    for name, chosen in (("B³ F1", clustered), ("B³ F1 without a concept", [row for row in clustered if not row[2]])):
        if chosen:
            scores[name] = b_cubed([(entity, cluster) for entity, cluster, _ in chosen])
    return {name: round(100 * value, 2) for name, value in scores.items()}


def b_cubed(mentions: Sequence[tuple[Hashable, Hashable]]) -> float:
    """F1, from each mention's gold entity and predicted cluster."""
    both = Counter(mentions)
    entities, clusters = (Counter(side) for side in zip(*mentions, strict=True))
    recall = sum(count**2 / entities[entity] for (entity, _), count in both.items()) / len(mentions)
    precision = sum(count**2 / clusters[cluster] for (_, cluster), count in both.items()) / len(mentions)
    return 2 * precision * recall / (precision + recall)

"""What a mention's chart shows."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from semlink.arrays import Floats
from semlink.export.corpus import Concept, rows_of
from semlink.graph.engine import Engine, column
from semlink.linker.explaining.atoms import DocumentAtoms, read_atoms
from semlink.linker.recipes import Recipes
from semlink.model.weights import Model

# The page sums a label's other shares in one bar.
MOST_SHARES = 3
LEAST_SHARE = 0.05


class Label(NamedTuple):
    concept: Concept | None  # None for NIL
    score: float
    shares: list[tuple[str, float]]  # the largest, by term; none if the evidence was dropped


class Tie(NamedTuple):
    formula: str
    score: float
    other: int  # the mention at the other end
    text: str  # of that mention


def read_shares(engine: Engine, recipes: Recipes, documents: list[int]) -> dict[int, list[Label]]:
    """For each mention of a batch of documents, NIL and its candidates, the best first."""
    labels = defaultdict(list)
    for atoms in read_atoms(engine, documents):
        named = rows_of(atoms.candidates.select(["title", "own_id", "wiki"]))
        concepts = [*[None] * len(atoms.mentions), *map(Concept._make, named)]
        shares = _largest_shares(atoms, recipes[atoms.recipe].model) if atoms.layout else [[]] * len(concepts)
        mentions = column(atoms.mentions, "mention")[atoms.owners].tolist()
        for mention, label in zip(mentions, map(Label, concepts, atoms.full_scores.tolist(), shares), strict=True):
            labels[mention].append(label)
    for own in labels.values():
        own.sort(key=lambda label: (-label.score, [part or "" for part in label.concept or ()]))
    return labels


def _largest_shares(atoms: DocumentAtoms, model: Model) -> list[list[tuple[str, float]]]:
    """For each atom. A term's shares under the weights of all scopes and under those of one are added."""
    columns: dict[str, Floats] = defaultdict(lambda: np.zeros(len(atoms.scores)))
    for some in (some for some in (*atoms.weighed(model), *atoms.added(model)) if len(some.atoms)):
        kind = some.formula.partition("/")[0]
        for term, shares in zip(some.terms, (some.values * some.weights).T, strict=True):
            columns[term if kind == "candidate" else f"{term} ({kind})"][some.atoms] += shares
    terms, table = list(columns), np.array([*columns.values()]).reshape(len(columns), len(atoms.scores)).T
    largest = np.argsort(-np.abs(table), axis=1, kind="stable")[:, :MOST_SHARES]
    return [
        [(terms[term], share) for term, share in zip(*row, strict=True) if abs(share) >= LEAST_SHARE]
        for row in zip(largest.tolist(), np.take_along_axis(table, largest, 1).tolist(), strict=True)
    ]


def read_ties(engine: Engine, mentions: dict[str, int]) -> dict[int, list[Tie]]:
    """For each mention of a `mention_range`, its ties, the strongest first."""
    ties = defaultdict(list)
    for mention, *tie in rows_of(engine.run("export/ties", **mentions)):
        ties[mention].append(Tie(*tie))
    for own in ties.values():
        own.sort(key=lambda tie: (-abs(tie.score), tie))
    return ties

"""The ground Markov network, and an answer to it."""

from dataclasses import dataclass, fields

import numpy as np

from semlink.arrays import MISSING, Bools, Floats, Ints, find, pick
from semlink.model.formulas import Template

NIL = -1


@dataclass(frozen=True)
class Atoms:
    """The labels of mentions 0, 1, 2 and so on, sorted by mention and concept. A label is a concept or NIL."""

    mentions: Ints
    concepts: Ints
    scores: Floats
    own: Bools  # a candidate of the mention itself, neither carried nor NIL
    scopes: Ints  # the best one for this label, whose score is part of the label's; MISSING in a model without scopes

    @staticmethod
    def of_nils(scores: Floats, scopes: Ints) -> "Atoms":
        count = len(scores)
        return Atoms(np.arange(count), np.full(count, NIL), scores, np.zeros(count, dtype=bool), scopes)

    @staticmethod
    def joined(*parts: "Atoms") -> "tuple[Atoms, Ints]":
        """Rows in any order, sorted, and where each came from."""
        atoms = Atoms(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Atoms)))
        order = np.lexsort((atoms.concepts, atoms.mentions))
        return atoms.take(order), order

    def take(self, rows: Ints | Bools) -> "Atoms":
        return Atoms(self.mentions[rows], self.concepts[rows], self.scores[rows], self.own[rows], self.scopes[rows])

    def locate(self, mentions: Ints, concepts: Ints) -> Ints:
        """The atom of each mention and label, or MISSING. Some mention must have the label."""
        labels, codes = np.unique(self.concepts, return_inverse=True)
        return find(self.mentions << 32 | codes, mentions << 32 | np.searchsorted(labels, concepts))


@dataclass(frozen=True)
class Ties:
    firsts: Ints
    seconds: Ints
    templates: Ints
    scores: Floats

    def take(self, rows: Ints | Bools) -> "Ties":
        return Ties(self.firsts[rows], self.seconds[rows], self.templates[rows], self.scores[rows])


@dataclass(frozen=True)
class Network:
    atoms: Atoms
    ties: Ties

    @property
    def size(self) -> int:
        return int(self.atoms.mentions.max(initial=-1)) + 1


@dataclass(frozen=True)
class Answer:
    """For each mention."""

    atoms: Ints
    nil_clusters: Ints  # the first mention of a NIL's cluster; for a linked mention, itself
    tranches: Ints  # the first mention of those that were solved with it
    optimal: Bools


def truths(network: Network, answer: Answer) -> Ints:
    """How often the answer is paid each tie's score: 1, 0, or -1."""
    atoms, ties = network.atoms, network.ties
    first, second = (atoms.concepts[answer.atoms[mentions]] for mentions in (ties.firsts, ties.seconds))
    same_concept = (first == second) & (first != NIL)
    same_nil = answer.nil_clusters[ties.firsts] == answer.nil_clusters[ties.seconds]
    among_own = pick(atoms.own, atoms.locate(ties.firsts, second), False)
    paid = {
        Template.SHARED_CONCEPT: same_concept & among_own,
        Template.NOT_WITHOUT: -(among_own & ~same_concept).astype(np.int64),
        Template.SAME_CLUSTER: same_concept | same_nil,
        Template.SAME_NIL: same_nil,
    }
    return np.select([ties.templates == template for template in paid], list(paid.values()), MISSING)

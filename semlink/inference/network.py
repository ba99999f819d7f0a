"""The ground Markov network, and an answer to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace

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
        atoms = Atoms(*(np.concatenate([getattr(part, one.name) for part in parts]) for one in fields(Atoms)))
        order = np.lexsort((atoms.concepts, atoms.mentions))
        return atoms.take(order), order

    def take(self, rows: Ints | Bools) -> "Atoms":
        return Atoms(self.mentions[rows], self.concepts[rows], self.scores[rows], self.own[rows], self.scopes[rows])

    def locate(self, mentions: Ints, concepts: Ints) -> Ints:
        """The atom of each mention and label, or MISSING."""
        labels, codes = np.unique(self.concepts, return_inverse=True)
        return find(self.mentions << 32 | codes, mentions << 32 | find(labels, concepts))

    def admitting(self, mentions: Ints, concepts: Ints) -> "Atoms":
        """With an atom for each of these labels. A new one scores as its mention's NIL, and has its scope."""
        lacking = self.locate(mentions, concepts) == MISSING
        mentions, concepts = np.unique([mentions[lacking], concepts[lacking]], axis=1)
        added = replace(self.take(np.flatnonzero(self.concepts == NIL)[mentions]), concepts=concepts)
        return Atoms.joined(self, added)[0]


@dataclass(frozen=True)
class Ties:
    firsts: Ints
    seconds: Ints
    templates: Ints
    scores: Floats

    def take(self, rows: Ints | Bools) -> "Ties":
        return Ties(self.firsts[rows], self.seconds[rows], self.templates[rows], self.scores[rows])


@dataclass(frozen=True)
class Bans:
    """Hard: the labels of a group are not all taken. A source is the correction or rule that says so."""

    groups: Ints  # ascending
    mentions: Ints
    concepts: Ints
    sources: Ints

    @staticmethod
    def of(groups: Iterable[tuple[int, Iterable[tuple[int, int]]]] = ()) -> "Bans":
        """From sources, each with pairs of a mention and a label."""
        rows = [(group, *label, source) for group, (source, labels) in enumerate(groups) for label in labels]
        return Bans(*np.array(rows, dtype=np.int64).reshape(-1, 4).T)

    @staticmethod
    def each(atoms: Atoms, sources: Ints | int) -> "Bans":
        groups = np.arange(len(atoms.mentions))
        return Bans(groups, atoms.mentions, atoms.concepts, np.zeros_like(groups) + sources)

    def __add__(self, other: "Bans") -> "Bans":
        moved = replace(other, groups=other.groups + self.groups.max(initial=-1) + 1)
        return Bans(*(np.append(getattr(self, one.name), getattr(moved, one.name)) for one in fields(Bans)))

    def take(self, rows: Ints | Bools) -> "Bans":
        return Bans(self.groups[rows], self.mentions[rows], self.concepts[rows], self.sources[rows])

    @property
    def firsts(self) -> Ints:
        """For each label, the first mention of its group."""
        return self.mentions[np.searchsorted(self.groups, self.groups)]

    @property
    def single(self) -> Bools:
        single: Bools = np.bincount(self.groups)[self.groups] == 1
        return single


@dataclass(frozen=True)
class Bonds:
    """Hard: two mentions share a cluster, or do not."""

    firsts: Ints
    seconds: Ints
    signs: Ints  # 1 for the same, -1 for different
    sources: Ints

    @staticmethod
    def of(rows: Iterable[tuple[int, int, int, int]] = ()) -> "Bonds":
        return Bonds(*np.array(list(rows), dtype=np.int64).reshape(-1, 4).T)

    def take(self, rows: Ints | Bools) -> "Bonds":
        return Bonds(self.firsts[rows], self.seconds[rows], self.signs[rows], self.sources[rows])


@dataclass(frozen=True)
class Network:
    atoms: Atoms
    ties: Ties
    bans: Bans = field(default_factory=Bans.of)
    bonds: Bonds = field(default_factory=Bonds.of)

    def allowed(self) -> Bools:
        """The atoms that no ban forbids outright."""
        bans, allowed = self.bans.take(self.bans.single), np.ones(len(self.atoms.scores), dtype=bool)
        if len(bans.groups):
            allowed[self.atoms.locate(bans.mentions, bans.concepts)] = False
        return allowed

    def part(self, mentions: Ints) -> "Network":
        """These mentions, numbered anew. They are ascending, and nothing joins them to the others."""
        places = find(mentions, np.arange(self.size))
        atoms, ties = self.atoms.take(places[self.atoms.mentions] >= 0), self.ties.take(places[self.ties.firsts] >= 0)
        bans, bonds = self.bans.take(places[self.bans.mentions] >= 0), self.bonds.take(places[self.bonds.firsts] >= 0)
        return Network(
            replace(atoms, mentions=places[atoms.mentions]),
            replace(ties, firsts=places[ties.firsts], seconds=places[ties.seconds]),
            replace(bans, mentions=places[bans.mentions]),
            replace(bonds, firsts=places[bonds.firsts], seconds=places[bonds.seconds]),
        )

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

"""The compact form of a network: a score for each atom, and one for each pair of atoms with the same label.

By f_j1 and f_j2, linked mentions share a cluster exactly when they share a concept, so every template reduces to this.
A pair of NIL atoms is paid when both are true and the two mentions are put together.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from semlink.arrays import MISSING, Bools, Floats, Ints, expand, find, group_sums, members, ranks, run_starts
from semlink.inference.network import NIL, Network, Ties
from semlink.model.formulas import Template

# Whole scores make ties exact, so that the answer depends on no order of addition.
SCALE = 1000


def _none() -> Ints:
    return np.empty(0, dtype=np.int64)


@dataclass(frozen=True)
class Problem:
    ids: Ints  # each atom's place in the network
    mentions: Ints  # ascending
    concepts: Ints
    scores: Ints
    lefts: Ints  # pairs, as places in this problem; left < right
    rights: Ints
    weights: Ints
    ban_groups: Ints = field(default_factory=_none)  # ascending; the atoms of a group are not all true
    ban_atoms: Ints = field(default_factory=_none)

    @cached_property
    def owners(self) -> Ints:
        """Each atom's mention, numbered from 0 within this problem."""
        return np.cumsum(run_starts(self.mentions)) - 1

    @cached_property
    def pair_keys(self) -> Ints:
        """Ascending."""
        return self.lefts << 32 | self.rights

    @cached_property
    def size(self) -> int:
        return int(self.owners.max(initial=-1)) + 1

    @property
    def nil_pairs(self) -> Bools:
        nil: Bools = self.concepts[self.lefts] == NIL
        return nil

    def best(self) -> Bools:
        """Marks each mention's highest atom."""
        highest: Bools = ranks(self.owners, self.scores) == 0
        return highest

    def components(self, pairs: Bools) -> Ints:
        """For each mention, the first mention that the given pairs connect it to."""
        return components(self.size, self.owners[self.lefts[pairs]], self.owners[self.rights[pairs]])

    def ban_edges(self) -> tuple[Ints, Ints]:
        """Pairs of mentions that connect each ban."""
        mentions = self.owners[self.ban_atoms]
        return mentions, mentions[np.searchsorted(self.ban_groups, self.ban_groups)]

    def independent_parts(self) -> Ints:
        """For each mention, the first mention that pairs or bans connect it to."""
        ends = self.owners[self.lefts], self.owners[self.rights]
        return components(self.size, *map(np.append, ends, self.ban_edges()))

    def with_pairs(self, kept: Bools) -> Self:
        return replace(self, lefts=self.lefts[kept], rights=self.rights[kept], weights=self.weights[kept])

    def with_atoms(self, kept: Bools) -> "Problem":
        return self._part(np.flatnonzero(kept), np.flatnonzero(kept[self.lefts] & kept[self.rights]))

    def split(self, groups: Ints) -> list["Problem"]:
        """A problem for each group of mentions. Pairs between groups are left out."""
        of_atom = groups[self.owners]
        inner = np.flatnonzero(of_atom[self.lefts] == of_atom[self.rights])
        pairs = {of_atom[self.lefts[inner[some[0]]]]: inner[some] for some in members(of_atom[self.lefts[inner]])}
        return [self._part(atoms, pairs.get(of_atom[atoms[0]], inner[:0])) for atoms in members(of_atom)]

    def _part(self, atoms: Ints, pairs: Ints) -> "Problem":
        lefts, rights = np.searchsorted(atoms, self.lefts[pairs]), np.searchsorted(atoms, self.rights[pairs])
        columns = (column[atoms] for column in (self.ids, self.mentions, self.concepts, self.scores))
        ids, mentions, concepts, scores = columns
        part = Problem(ids, mentions, concepts, scores, lefts, rights, self.weights[pairs])
        if not len(self.ban_atoms):
            return part
        places = find(atoms, self.ban_atoms)
        whole = group_sums(self.ban_groups, places == MISSING)[self.ban_groups] == 0  # the others cannot be broken
        return replace(part, ban_groups=self.ban_groups[whole], ban_atoms=places[whole])


def compact(network: Network) -> Problem:
    atoms, ties = network.atoms, _with_bonds(network)
    tie, first = expand(*(np.searchsorted(atoms.mentions, ties.firsts, side) for side in ("left", "right")))
    template = ties.templates[tie]
    paid = np.where(template == Template.SAME_NIL, atoms.concepts[first] == NIL, atoms.own[first])
    paid |= template == Template.SAME_CLUSTER
    tie, first = tie[paid], first[paid]
    second = atoms.locate(ties.seconds[tie], atoms.concepts[first])
    tie, first, second = (column[second != MISSING] for column in (tie, first, second))
    weights = _whole(ties.scores)[tie]
    # Formula 13 costs the second mention its weight, and pays it back if the first agrees.
    costs = group_sums(second, weights * (ties.templates[tie] == Template.NOT_WITHOUT), len(atoms.scores))
    scores = _whole(atoms.scores) - costs.astype(np.int64)
    problem = Problem(np.arange(len(scores)), atoms.mentions, atoms.concepts, scores, *summed(first, second, weights))
    if not len(network.bans.groups):
        return problem
    joint = network.bans.take(~network.bans.single)
    problem = replace(problem, ban_groups=joint.groups, ban_atoms=atoms.locate(joint.mentions, joint.concepts))
    return problem.with_atoms(network.allowed())


def _with_bonds(network: Network) -> Ties:
    """A bond is a tie that outweighs all that the mentions which are bound up with it could win or lose."""
    atoms, ties, bonds, bans, size = network.atoms, network.ties, network.bonds, network.bans, network.size
    if not len(bonds.firsts):
        return ties
    stakes = group_sums(atoms.mentions, np.abs(atoms.scores), size)
    for ends in (ties.firsts, ties.seconds):
        stakes += group_sums(ends, np.abs(ties.scores), size)
    groups = components(size, np.append(bonds.firsts, bans.mentions), np.append(bonds.seconds, bans.firsts))
    return Ties(
        np.append(ties.firsts, bonds.firsts),
        np.append(ties.seconds, bonds.seconds),
        np.append(ties.templates, np.full(len(bonds.firsts), Template.SAME_CLUSTER)),
        np.append(ties.scores, bonds.signs * (group_sums(groups, stakes)[groups[bonds.firsts]] + 1)),
    )


def summed(firsts: Ints, seconds: Ints, weights: Ints) -> tuple[Ints, Ints, Ints]:
    """One weight for each unordered pair, without those that come to nothing."""
    pairs, pair = np.unique(np.minimum(firsts, seconds) << 32 | np.maximum(firsts, seconds), return_inverse=True)
    totals = group_sums(pair, weights).astype(np.int64)
    kept = (totals != 0) & (pairs >> 32 != pairs & 0xFFFFFFFF)
    return pairs[kept] >> 32, pairs[kept] & 0xFFFFFFFF, totals[kept]


def components(size: int, firsts: Ints, seconds: Ints) -> Ints:
    """For each node, the lowest node that it is connected to."""
    # SciPy's costs more to set up than a document's graph takes. Each round hangs trees under their lowest neighbours.
    lowest = np.arange(size)
    while (apart := firsts != seconds).any():
        firsts, seconds = firsts[apart], seconds[apart]
        np.minimum.at(lowest, np.maximum(firsts, seconds), np.minimum(firsts, seconds))
        while ((lower := lowest[lowest]) != lowest).any():
            lowest = lower
        firsts, seconds = lowest[firsts], lowest[seconds]
    return lowest


def bounded_components(size: int, firsts: Ints, seconds: Ints, most: int) -> Ints:
    """A group for each node, from joining the edges in order while no group outgrows `most`."""
    from scipy.cluster.hierarchy import DisjointSet  # slow to import, and seldom needed

    sets = DisjointSet(range(size))
    for first, second in zip(firsts.tolist(), seconds.tolist(), strict=True):
        if sets.subset_size(first) + sets.subset_size(second) <= most:
            sets.merge(first, second)
    return np.array([sets[node] for node in range(size)])


def _whole(scores: Floats) -> Ints:
    return np.rint(scores * SCALE).astype(np.int64)

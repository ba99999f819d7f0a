"""One tranche's exact MAP, as an integer program in CBC."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import mip
import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from semlink.arrays import Bools, Floats, group_sums, members, ranks
from semlink.inference.problem import Problem

MOST_CUT_ROUNDS = 200
MOST_SEARCHES = 30
MOST_SEARCH_NODES = 2_000
DEADLINE_SECONDS = 30.0  # for one search; the only limit that depends on the clock
_TOLERANCE = 1e-5


@dataclass(frozen=True)
class Choice:
    atoms: Bools
    together: Bools  # for each pair: both atoms are NIL and true, and the mentions share a cluster
    optimal: bool


class _Cycle(NamedTuple):
    path: list[int]  # attracting NIL pairs
    inside: list[int]  # the atoms between them
    closing: int  # the repelling pair of the path's ends


def closed(problem: Problem, atoms: Bools, joined: Bools, *, optimal: bool) -> Choice:
    """The valid choice whose NIL clusters are the components of the joined pairs."""
    nil = problem.nil_pairs & atoms[problem.lefts] & atoms[problem.rights]
    clusters = problem.components(joined & nil)[problem.owners]
    return Choice(atoms, nil & (clusters[problem.lefts] == clusters[problem.rights]), optimal)


def maximise(problem: Problem) -> Choice:
    """Transitivity matters only among NILs, and is added as cuts where a solution breaks it.

    The relaxation is nearly always whole, and far quicker than a search. Past a limit, the best valid choice stands.
    """
    program = _Program(problem)
    attracts = problem.weights > 0
    best = problem.best()
    fallbacks = [(best, attracts), (best, attracts & False)]  # atoms, and the pairs to join
    searches, relaxed = 0, True
    for _ in range(MOST_CUT_ROUNDS):
        values, proven = program.solve(relaxed=relaxed)
        if values is None:
            break
        atoms, paid = values[: len(best)], values[len(best) :]
        whole = np.abs(values - np.rint(values)).max() < _TOLERANCE
        cycles = _broken_cycles(problem, atoms, paid)
        if whole and proven and not cycles:
            return Choice(atoms > 0.5, (paid > 0.5) & problem.nil_pairs, optimal=True)
        rounded = ranks(problem.owners, atoms) == 0
        fallbacks.append((rounded, (paid > 0.5) & attracts))
        relaxed = bool(cycles)
        searches += not relaxed
        if not proven or searches > MOST_SEARCHES:
            break
        for cycle in cycles:
            program.forbid(cycle)
    valid = (closed(problem, *fallback, optimal=False) for fallback in fallbacks)
    return max(valid, key=lambda choice: (_obeys_bans(problem, choice), _score(problem, choice)))


def _obeys_bans(problem: Problem, choice: Choice) -> bool:
    return bool(group_sums(problem.ban_groups, ~choice.atoms[problem.ban_atoms])[problem.ban_groups].all())


def _score(problem: Problem, choice: Choice) -> int:
    paid = np.where(problem.nil_pairs, choice.together, choice.atoms[problem.lefts] & choice.atoms[problem.rights])
    return int(problem.scores[choice.atoms].sum() + problem.weights[paid].sum())


class _Program:
    def __init__(self, problem: Problem) -> None:
        self._model = model = mip.Model(sense=mip.MAXIMIZE, solver_name=mip.CBC)
        model.verbose, model.threads, model.max_mip_gap, model.max_mip_gap_abs = 0, 1, 0, 0.5
        model.cuts = model.pump_passes = 0  # CBC's own cuts made these searches thirty times slower
        self._atoms = atoms = [model.add_var(obj=score, var_type=mip.BINARY) for score in problem.scores.tolist()]
        self._pairs = [model.add_var(obj=weight, var_type=mip.BINARY) for weight in problem.weights.tolist()]
        for labels in members(problem.owners):
            self._require([atoms[atom] for atom in labels.tolist()], [1] * len(labels), 1, mip.EQUAL)
        for ban in members(problem.ban_groups):
            self._require([atoms[atom] for atom in problem.ban_atoms[ban].tolist()], [1] * len(ban), len(ban) - 1)
        # A pair needs only the bounds that its sign pushes against.
        columns = (problem.lefts, problem.rights, problem.weights, problem.nil_pairs)
        for pair, left, right, weight, nil in zip(self._pairs, *(column.tolist() for column in columns), strict=True):
            if weight > 0:
                self._require([pair, atoms[left]], [1, -1], 0)
                self._require([pair, atoms[right]], [1, -1], 0)
            elif not nil:
                self._require([atoms[left], atoms[right], pair], [1, 1, -1], 1)

    def forbid(self, cycle: _Cycle) -> None:
        """A path has more pairs together than NILs inside it only if it is whole, and then its ends are together."""
        path, inside = [self._pairs[pair] for pair in cycle.path], [self._atoms[atom] for atom in cycle.inside]
        self._require([*path, *inside, self._pairs[cycle.closing]], [1] * len(path) + [-1] * len(path), 0)

    def solve(self, *, relaxed: bool) -> tuple[Floats | None, bool]:
        """The values of the atoms and then of the pairs, if there are any, and whether they are proven optimal."""
        if relaxed:
            status = self._model.optimize(relax=True)
        else:
            status = self._model.optimize(max_seconds=DEADLINE_SECONDS, max_nodes=MOST_SEARCH_NODES)
        if status not in (mip.OptimizationStatus.OPTIMAL, mip.OptimizationStatus.FEASIBLE):
            return None, False
        return np.array([variable.x for variable in self._model.vars]), status == mip.OptimizationStatus.OPTIMAL

    def _require(
        self, variables: list[mip.Var], factors: list[int], bound: int, sense: str = mip.LESS_OR_EQUAL
    ) -> None:
        self._model.add_constr(mip.LinExpr(variables, factors, -bound, sense))


def _broken_cycles(problem: Problem, atoms: Floats, together: Floats) -> list[_Cycle]:
    """The cycles that `forbid` would cut, by shortest paths: a pair's length is how far it falls short of its atoms."""
    slack = ((atoms[problem.lefts] + atoms[problem.rights]) / 2 - together).clip(0)
    closing = np.flatnonzero(problem.nil_pairs & (problem.weights < 0) & (slack > _TOLERANCE))
    steps = np.flatnonzero(problem.nil_pairs & (problem.weights > 0) & (together > _TOLERANCE))
    if not len(closing) or not len(steps):
        return []
    ends = problem.lefts[steps], problem.rights[steps]
    pair_of = dict(zip(map(frozenset, np.column_stack(ends).tolist()), steps.tolist(), strict=True))
    # Every step has some length, so that of equal paths the one with the fewest pairs wins.
    lengths = csr_array((slack[steps] + _TOLERANCE, ends), shape=(len(atoms),) * 2)
    distances, previous = dijkstra(lengths, False, problem.lefts[closing], return_predecessors=True, limit=1)
    cycles = []
    for row, pair in enumerate(closing.tolist()):
        visited = [int(problem.rights[pair])]
        if distances[row, visited[0]] < slack[pair] - _TOLERANCE:
            while (before := int(previous[row, visited[-1]])) >= 0:
                visited.append(before)
            cycles.append(_Cycle([pair_of[frozenset(step)] for step in pairwise(visited)], visited[1:-1], pair))
    return cycles

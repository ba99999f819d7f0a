"""One tranche's exact MAP, as an integer program in CBC."""

from collections import defaultdict, deque
from dataclasses import dataclass

import mip
import numpy as np

from semlink.arrays import Bools, members
from semlink.inference.problem import Problem

MOST_CUT_ROUNDS = 100
MOST_SEARCH_NODES = 2_000
DEADLINE_SECONDS = 60.0  # for one solve; the only limit that depends on the clock


@dataclass(frozen=True)
class Choice:
    atoms: Bools
    together: Bools  # for each pair: both atoms are NIL and true, and the mentions share a cluster
    optimal: bool


def closed(problem: Problem, atoms: Bools, joined: Bools, *, optimal: bool) -> Choice:
    """The valid choice whose NIL clusters are the components of the joined pairs."""
    nil = problem.nil_pairs & atoms[problem.lefts] & atoms[problem.rights]
    clusters = problem.components(joined & nil)[problem.owners]
    return Choice(atoms, nil & (clusters[problem.lefts] == clusters[problem.rights]), optimal)


def maximise(problem: Problem) -> Choice:
    """Transitivity matters only among NILs, and is added as cuts where a solution breaks it."""
    attracts = problem.weights > 0
    atoms = np.zeros(len(problem.scores), dtype=bool)
    atoms[problem.best()] = True
    valid = [closed(problem, atoms, attracts, optimal=False)]
    cycles: list[list[int]] = []
    for _ in range(MOST_CUT_ROUNDS):
        if not (solved := _solve(problem, cycles)):
            break
        atoms, paid, proven = solved
        joined = paid & problem.nil_pairs
        valid.append(closed(problem, atoms, joined & attracts, optimal=False))
        if not proven:
            break
        if not (broken := valid[-1].together & ~joined & ~attracts).any():
            return Choice(atoms, joined, optimal=True)
        cycles += _cycles(problem, joined & attracts, broken)
    return max(valid, key=lambda choice: _score(problem, choice))


def _score(problem: Problem, choice: Choice) -> int:
    paid = np.where(problem.nil_pairs, choice.together, choice.atoms[problem.lefts] & choice.atoms[problem.rights])
    return int(problem.scores[choice.atoms].sum() + problem.weights[paid].sum())


def _solve(problem: Problem, cycles: list[list[int]]) -> tuple[Bools, Bools, bool] | None:
    model = mip.Model(sense=mip.MAXIMIZE, solver_name=mip.CBC)
    model.verbose, model.threads, model.max_mip_gap, model.max_mip_gap_abs = 0, 1, 0, 0.5
    atoms = [model.add_var(obj=score, var_type=mip.BINARY) for score in problem.scores.tolist()]
    pairs = [model.add_var(obj=weight, var_type=mip.BINARY) for weight in problem.weights.tolist()]

    def require(variables: list[mip.Var], factors: list[int], sense: str, bound: int) -> None:
        model.add_constr(mip.LinExpr(variables, factors, -bound, sense))

    for labels in members(problem.owners):
        require([atoms[atom] for atom in labels.tolist()], [1] * len(labels), mip.EQUAL, 1)
    # A pair needs only the bounds that its sign pushes against.
    columns = (problem.lefts, problem.rights, problem.weights, problem.nil_pairs)
    for pair, left, right, weight, nil in zip(pairs, *(column.tolist() for column in columns), strict=True):
        if weight > 0:
            require([pair, atoms[left]], [1, -1], mip.LESS_OR_EQUAL, 0)
            require([pair, atoms[right]], [1, -1], mip.LESS_OR_EQUAL, 0)
        elif not nil:
            require([atoms[left], atoms[right], pair], [1, 1, -1], mip.LESS_OR_EQUAL, 1)
    for *path, closing in cycles:
        require([pairs[pair] for pair in (*path, closing)], [1] * len(path) + [-1], mip.LESS_OR_EQUAL, len(path) - 1)

    # The relaxation is nearly always whole already, and far quicker than a search.
    status = model.optimize(relax=True)
    values = np.array([variable.x for variable in model.vars], dtype=float)
    if status != mip.OptimizationStatus.OPTIMAL or np.abs(values - np.rint(values)).max() > 1e-6:
        status = model.optimize(max_seconds=DEADLINE_SECONDS, max_nodes=MOST_SEARCH_NODES)
        if status not in (mip.OptimizationStatus.OPTIMAL, mip.OptimizationStatus.FEASIBLE):
            return None
        values = np.array([variable.x for variable in model.vars], dtype=float)
    true = values > 0.5
    return true[: len(atoms)], true[len(atoms) :], status == mip.OptimizationStatus.OPTIMAL


def _cycles(problem: Problem, joined: Bools, broken: Bools) -> list[list[int]]:
    """For each broken pair, a shortest path of joined pairs between its ends, and then the pair itself."""
    lefts, rights = problem.lefts.tolist(), problem.rights.tolist()
    neighbours = defaultdict(list)
    for pair in np.flatnonzero(joined).tolist():
        neighbours[lefts[pair]].append((rights[pair], pair))
        neighbours[rights[pair]].append((lefts[pair], pair))
    cycles = []
    for closing in np.flatnonzero(broken).tolist():
        paths: dict[int, list[int]] = {lefts[closing]: []}
        queue = deque(paths)
        while rights[closing] not in paths:
            atom = queue.popleft()
            for neighbour, pair in neighbours[atom]:
                if neighbour not in paths:
                    paths[neighbour] = [*paths[atom], pair]
                    queue.append(neighbour)
        cycles.append([*paths[rights[closing]], closing])
    return cycles

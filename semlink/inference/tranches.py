"""A pruned problem's independent parts, each solved in the cheapest way that is exact."""

import numpy as np

from semlink.arrays import Bools, Ints, find
from semlink.inference.network import NIL
from semlink.inference.problem import Problem, bounded_components, summed
from semlink.inference.program import Choice, closed, maximise

MOST_TRANCHE_MENTIONS = 1_500


def solve_tranches(problem: Problem) -> tuple[Choice, Ints, Bools]:
    """The choice, and for each mention its tranche and whether that was proven optimal."""
    tranches = problem.independent_parts()
    of_atom = tranches[problem.owners]
    # One mention takes its best label, and NILs that only attract are one cluster. The rest need the solver.
    hard = np.zeros(problem.size, dtype=bool)
    hard[of_atom[problem.lefts[problem.weights < 0]]] = True
    sizes = np.bincount(tranches, minlength=problem.size)
    hard |= (sizes > 1) & (np.bincount(of_atom, minlength=problem.size) > sizes)

    atoms = problem.best()
    together = problem.nil_pairs
    optimal = np.ones(problem.size, dtype=bool)
    difficult = problem.with_atoms(hard[of_atom])
    for tranche in difficult.split(of_atom[hard[of_atom]][difficult.best()]):
        choice = maximise(tranche) if tranche.size <= MOST_TRANCHE_MENTIONS else _solve_in_parts(tranche)
        places = np.searchsorted(problem.ids, tranche.ids)
        atoms[places] = choice.atoms
        together[_pairs_within(problem, tranche, places)] = choice.together
        optimal[problem.owners[places]] = choice.optimal
    return Choice(atoms, together, bool(optimal.all())), tranches, optimal


def _pairs_within(whole: Problem, part: Problem, places: Ints) -> Ints:
    return find(whole.pair_keys, places[part.lefts] << 32 | places[part.rights])


def _solve_in_parts(tranche: Problem) -> Choice:
    """Cut the weakest ties, solve the parts, then solve again over the parts' NIL clusters."""
    strongest = np.argsort(-np.abs(tranche.weights), kind="stable")
    ends = tranche.owners[tranche.lefts[strongest]], tranche.owners[tranche.rights[strongest]]
    firsts, seconds = map(np.append, tranche.ban_edges(), ends)
    parts = bounded_components(tranche.size, firsts, seconds, MOST_TRANCHE_MENTIONS)
    inner = parts[tranche.owners[tranche.lefts]] == parts[tranche.owners[tranche.rights]]
    if inner.all():  # only bans hold it together, and those are never cut
        return maximise(tranche)
    first = solve_tranches(tranche.with_pairs(inner))[0]
    joined = np.zeros(len(inner), dtype=bool)
    joined[inner] = first.together

    nil = tranche.nil_pairs & first.atoms[tranche.lefts] & first.atoms[tranche.rights]
    roots, cluster = np.unique(tranche.components(joined), return_inverse=True)
    if len(roots) < tranche.size:
        lefts, rights = cluster[tranche.owners[tranche.lefts]], cluster[tranche.owners[tranche.rights]]
        nodes = np.arange(len(roots))
        upper = Problem(
            nodes, nodes, np.full(len(roots), NIL), nodes * 0, *summed(lefts[nil], rights[nil], tranche.weights[nil])
        )
        merged = upper.components(solve_tranches(upper)[0].together)
        joined |= nil & (merged[lefts] == merged[rights])
    return closed(tranche, first.atoms, joined, optimal=False)

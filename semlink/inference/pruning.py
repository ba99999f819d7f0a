"""Removing the labels and pairs that no optimum needs, which cuts a network into small tranches."""

from dataclasses import replace

import numpy as np

from semlink.arrays import Bools, find, group_sums
from semlink.inference.logic import derive
from semlink.inference.network import NIL
from semlink.inference.problem import Problem

ROUNDS = 2
# clingo's integers wrap at 32 bits. A mention with more at stake than this keeps all its labels.
_LARGEST_STAKE = 2**29


def prune(problem: Problem) -> Problem:
    """A problem with the same optimal score, up to a constant. Each round's fixed mentions help the next."""
    problem = _simplified(problem)
    for _ in range(ROUNDS):
        viable = _viable(problem)
        if viable.all():
            break
        problem = _simplified(problem.with_atoms(viable))
    return problem


def _simplified(problem: Problem) -> Problem:
    # A mention that is left with one concept pays its pairs for certain, so they become its partners' scores.
    fixed = (np.bincount(problem.owners)[problem.owners] == 1) & (problem.concepts != NIL)
    left, right = fixed[problem.lefts], fixed[problem.rights]
    partners = np.concatenate((problem.rights[left], problem.lefts[right]))
    gains = group_sums(partners, np.concatenate((problem.weights[left], problem.weights[right])), len(fixed))
    problem = replace(problem, scores=problem.scores + gains.astype(np.int64)).with_pairs(~left & ~right)
    # Two NILs that nothing draws together are apart anyway.
    drawn = problem.components(problem.nil_pairs & (problem.weights > 0))[problem.owners]
    return problem.with_pairs(~problem.nil_pairs | (drawn[problem.lefts] == drawn[problem.rights]))


def _viable(problem: Problem) -> Bools:
    owners, viable = problem.owners, problem.best()
    best = np.flatnonzero(viable)
    ends, weights = np.append(problem.lefts, problem.rights), np.tile(problem.weights, 2)
    gains, risks = (group_sums(ends, part.clip(0), len(owners)) for part in (weights, -weights))
    undominated = group_sums(owners, gains + risks) > _LARGEST_STAKE
    undominated[owners[problem.ban_atoms]] = True  # moving it to its best label might break a ban
    exempt, behind = undominated[owners], problem.scores[best][owners] - problem.scores
    # Stating a fact costs more than anything that clingo derives, so it is told only of labels that ties could save.
    rival = ~viable & ~exempt & (gains + risks[best][owners] > behind)
    at_stake = rival | (viable & (group_sums(owners, rival) > 0)[owners])
    viable |= exempt
    if not rival.any():
        return viable
    pairs = problem.with_pairs(at_stake[problem.lefts] | at_stake[problem.rights])
    tied = np.isin(np.arange(problem.size), owners[np.concatenate((pairs.lefts, pairs.rights, np.flatnonzero(rival)))])
    labels = np.unique(np.append(problem.concepts, NIL), return_inverse=True)[1][:-1]  # NIL becomes 0
    leading = best[tied & ~undominated]
    kept = derive(
        "prune",
        best=(owners[leading], labels[leading]),
        viable=(owners[exempt], labels[exempt]),
        rival=(owners[rival], labels[rival], behind[rival]),
        pair=(
            owners[pairs.lefts],
            owners[pairs.rights],
            labels[pairs.lefts],
            pairs.weights.clip(-_LARGEST_STAKE, _LARGEST_STAKE),
        ),
    )
    mentions, kept_labels = np.array(kept, dtype=np.int64).reshape(-1, 2).T
    viable[find(owners << 32 | labels, mentions << 32 | kept_labels)] = True
    return viable

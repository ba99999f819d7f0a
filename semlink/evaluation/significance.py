"""Two-sided approximate randomisation. Whole documents are swapped, since a document's mentions are linked jointly."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from semlink.arrays import Floats
from semlink.evaluation.measures import precision_recall_f

ROUNDS = 10_000
SEED = 0
_CELLS_AT_ONCE = 2_000_000
_ROUNDING = 1e-10  # a shuffle that ties with the observed difference counts


def p_values(systems: Sequence[Floats], rounds: int = ROUNDS) -> Floats:
    """By system, other system and measure, from each system's `statistics`.

    All pairs see the same shuffles, so a pair's value does not depend on which other systems are there.
    """
    documents, measures, _ = systems[0].shape
    totals = [sums.sum(axis=0) for sums in systems]
    as_extreme = np.zeros((len(systems), len(systems), measures))
    random = np.random.default_rng(SEED)
    step = max(_CELLS_AT_ONCE // (documents + 4 * measures * len(systems)), 1)
    for done in range(0, rounds if len(systems) > 1 else 0, step):
        swaps = (random.random((min(step, rounds - done), documents)) < 0.5).astype(float)
        given_away = [np.tensordot(swaps, sums, axes=1) for sums in systems]
        for a, b in combinations(range(len(systems)), 2):
            moved = given_away[b] - given_away[a]
            shuffled = _difference(totals[a] + moved, totals[b] - moved)
            as_extreme[a, b] += (shuffled >= _difference(totals[a], totals[b]) - _ROUNDING).sum(axis=0)
    values: Floats = (as_extreme + as_extreme.transpose(1, 0, 2) + 1) / (rounds + 1)
    values[np.diag_indices(len(systems))] = 1
    return values


def _difference(one: Floats, other: Floats) -> Floats:
    return np.abs(precision_recall_f(one)[2] - precision_recall_f(other)[2])

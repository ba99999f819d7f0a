from itertools import product

import numpy as np
import pytest

from semlink.evaluation import significance
from semlink.evaluation.significance import ROUNDS, p_values


def system(seed, skill):
    """Nine documents, and one measure."""
    random = np.random.default_rng(seed)
    hits = random.binomial(6, skill, 9)
    return np.stack([hits, hits + random.integers(0, 3, 9), hits, np.full(9, 6)], axis=1)[:, None].astype(float)


def f_measure(sums):
    hits, answered, _, wanted = sums.sum(axis=0)[0]
    return 2 * hits / (answered + wanted)


@pytest.mark.parametrize("skill", [0.5, 0.6, 0.7, 0.9])
def test_sampling_agrees_with_all_swaps(skill):
    a, b = system(1, 0.5), system(2, skill)
    swaps = (np.array(swap)[:, None, None] for swap in product([False, True], repeat=len(a)))
    differences = np.array([abs(f_measure(np.where(swap, b, a)) - f_measure(np.where(swap, a, b))) for swap in swaps])
    exact = np.mean(differences >= differences[0] - 1e-12)
    values = p_values([a, b])
    assert values[0, 1, 0] == values[1, 0, 0] == pytest.approx(exact, abs=3 * (exact * (1 - exact) / ROUNDS) ** 0.5)


def test_equal_systems_do_not_differ():
    assert p_values([system(1, 0.5), system(1, 0.5)]).min() == 1


def test_a_value_depends_on_neither_other_systems_nor_memory(monkeypatch):
    a, b = system(1, 0.5), system(2, 0.7)
    alone = p_values([a, b])[0, 1]
    monkeypatch.setattr(significance, "_CELLS_AT_ONCE", 999)
    assert p_values([b, system(3, 0.2), a])[2, 0] == alone

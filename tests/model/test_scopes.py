from itertools import product

import numpy as np
import pytest

from semlink.model.scopes import maximise_scopes


@pytest.mark.parametrize("seed", range(20))
def test_maximising_scopes_out_keeps_the_best_label_and_scope(seed):
    """Against Table 4.7 taken literally: every pair of a label and a scope, where None is NIL."""
    random = np.random.default_rng(seed)
    of_mentions, of_candidates = random.normal(size=(4, 3)), random.normal(size=(6, 3))
    owners = np.array([0, 0, 0, 1, 1, 3])
    gains, scopes, nil_scopes = maximise_scopes(of_mentions, owners, of_candidates, cascaded=False)
    for mention in range(4):
        own = np.flatnonzero(owners == mention).tolist()
        worlds = {
            (label, scope): of_mentions[mention, scope] + (0 if label is None else of_candidates[label, scope])
            for label, scope in product([None, *own], range(3))
        }
        reduced = {(None, nil_scopes[mention]): 0} | {(label, scopes[label]): gains[label] for label in own}
        assert max(reduced, key=reduced.get) == max(worlds, key=worlds.get)
        assert list(reduced.values()) == pytest.approx([worlds[key] - of_mentions[mention].max() for key in reduced])


def test_in_a_cascade_the_concept_cannot_change_the_scope():
    problem = np.array([[1.0, 0, 0]]), np.array([0]), np.array([[0.5, 0, 3]])
    assert [part.tolist() for part in maximise_scopes(*problem, cascaded=False)] == [[2], [2], [0]]
    assert [part.tolist() for part in maximise_scopes(*problem, cascaded=True)] == [[0.5], [0], [0]]

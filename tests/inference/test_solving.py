from dataclasses import replace

import numpy as np
import pytest
from oracles import brute_force, literal_program, network_of, random_network, world_score

from semlink.errors import SolverError
from semlink.inference import program, solving, tranches
from semlink.inference.checking import check
from semlink.inference.network import NIL, truths
from semlink.inference.problem import compact
from semlink.inference.pruning import prune
from semlink.inference.solving import conditional_scores, probabilities, solve
from semlink.model.formulas import Template


def reached(network, answer):
    return world_score(network, network.atoms.concepts[answer.atoms], answer.nil_clusters)


def nils(size, ties):
    return network_of([(m, NIL, 0, False) for m in range(size)], [(m, n, Template.SAME_NIL, w) for m, n, w in ties])


def test_reaches_the_objective_of_brute_force():
    pruned = 0
    for seed in range(600):
        network = random_network(seed, 6)
        answer = solve(network)
        assert reached(network, answer) == pytest.approx(brute_force(network)), seed
        assert answer.optimal.all()
        pruned += len(prune(compact(network)).scores) < len(network.atoms.scores)
    assert pruned > 300


def test_reaches_the_objective_of_the_literal_program():
    for seed in range(1000, 1060):
        network = random_network(seed, 9, most_concepts=4)
        assert reached(network, solve(network)) == pytest.approx(literal_program(network), abs=1e-4), seed


def test_truths_add_up_to_the_objective():
    for seed in range(100):
        network = random_network(seed, 8)
        answer = solve(network)
        total = network.atoms.scores[answer.atoms].sum() + network.ties.scores @ truths(network, answer)
        assert total == pytest.approx(reached(network, answer))


def test_the_size_of_blocks_changes_no_answer(monkeypatch):
    networks = [random_network(seed, 6) for seed in range(60)]
    starts = np.cumsum([0] + [network.size for network in networks])
    atoms, ties = [], []
    for network, start in zip(networks, starts, strict=False):
        a, t = network.atoms, network.ties
        atoms += zip(a.mentions + start, a.concepts, a.scores, a.own, strict=True)
        ties += zip(t.firsts + start, t.seconds + start, t.templates, t.scores, strict=True)
    whole = solve(network_of(atoms, ties))
    monkeypatch.setattr(solving, "BLOCK_MENTIONS", 7)
    parts = solve(network_of(atoms, ties))
    assert (whole.atoms == parts.atoms).all()
    assert (whole.nil_clusters == parts.nil_clusters).all()


def test_a_long_cycle_is_cut_at_its_weakest_tie():
    answer = solve(nils(5, [(0, 1, 3), (1, 2, 3), (2, 3, 1), (3, 4, 3), (0, 4, -2)]))
    assert answer.nil_clusters.tolist() == [0, 0, 0, 3, 3]


def test_pruning_fixes_a_chain_whose_ties_outweigh_its_margins():
    atoms = [(m, c, score, c != NIL) for m in range(5) for c, score in ((NIL, 0), (1, 0.2), (2, 0.1))]
    problem = prune(compact(network_of(atoms, [(m, m + 1, Template.SAME_CLUSTER, 9) for m in range(4)])))
    assert problem.concepts.tolist() == [1] * 5
    assert len(problem.weights) == 0


def test_stakes_beyond_32_bits_do_not_wrap():
    atoms = [(0, NIL, 5, False), (0, 1, 0, True), *((m, c, 0, c != NIL) for m in range(1, 4) for c in (NIL, 1))]
    network = network_of(atoms, [(0, m, Template.SHARED_CONCEPT, 1.5e6) for m in range(1, 4)])
    assert network.atoms.concepts[solve(network).atoms].tolist() == [1] * 4


def test_a_tranche_over_the_limit_is_solved_in_two_levels_and_marked(monkeypatch):
    monkeypatch.setattr(tranches, "MOST_TRANCHE_MENTIONS", 4)
    chain = [(m, m + 1, {3: 2, 7: 0.5, 11: 2, 15: 2}.get(m, 6)) for m in range(19)]
    answer = solve(nils(20, [*chain, (0, 19, -5)]))
    assert answer.nil_clusters.tolist() == [0] * 8 + [8] * 12
    assert not answer.optimal.any()


def test_a_solve_that_runs_out_keeps_a_valid_answer_and_is_marked(monkeypatch):
    monkeypatch.setattr(program, "MOST_CUT_ROUNDS", 1)
    answer = solve(nils(3, [(0, 1, 3), (1, 2, 3), (0, 2, -1)]))
    assert answer.nil_clusters.tolist() == [0, 0, 0]
    assert not answer.optimal.any()


def test_an_empty_network_has_an_empty_answer(capfd):
    assert len(solve(network_of([], [])).atoms) == 0
    assert capfd.readouterr().out == ""


def test_confidence_counts_the_ties():
    atoms = [(0, NIL, 0, False), (0, 7, 5, True), (1, NIL, 0, False), (1, 7, 0, False)]
    network = network_of(atoms, [(0, 1, Template.SHARED_CONCEPT, np.log(3))])
    shares = probabilities(network.atoms.mentions, conditional_scores(network, solve(network)))
    assert shares[2:] == pytest.approx([0.25, 0.75], abs=1e-3)


VALID = {
    "has_concept": [(0, 5), (1, 5)],
    "in_cluster": [(0, 9), (1, 9), (2, 2), (3, 2)],
    "together": [(2, 3)],
    "apart": [(1, 2)],
    "scoped": [(0,), (2,)],
    "has_scope": [(0, 1), (2, 0)],
    "relates": [(0, 5, 1)],
}


def run_check(facts):
    check(4, **{name: tuple(np.array(rows, int).T) for name, rows in facts.items()})


@pytest.mark.parametrize(
    ("formula", "corruption"),
    [
        ("f_d1", {"has_concept": [(0, 5), (1, 5), (0, 6), (1, 6)]}),
        ("f_c1", {"apart": [(3, 2)]}),
        ("f_c2", {"apart": [(0, 1)]}),
        ("f_c2", {"in_cluster": [(0, 9), (1, 9), (2, 2), (3, 3)]}),
        ("f_c2", {"in_cluster": [(0, 9), (2, 2), (3, 2)], "has_concept": [(0, 5)]}),
        ("f_j1", {"has_concept": [(0, 5)]}),
        ("f_j2", {"in_cluster": [(0, 9), (1, 8), (2, 2), (3, 2)]}),
        ("f_s1", {"has_scope": [(0, 1)]}),
        ("f_s1", {"has_scope": [(0, 1), (2, 3)]}),
        ("f_s1", {"has_scope": [(0, 1), (2, 0), (2, 1)]}),
        ("f_sd1", {"relates": [(0, 5, 1), (0, 6, 1)]}),
        ("f_sd2", {"relates": [(0, 5, 1), (2, 5, 0)]}),
        ("f_sd3", {"scoped": [(0,), (1,)], "has_scope": [(0, 1), (1, 1)]}),
        ("f_sd3", {"relates": [(0, 5, 1), (0, 5, 2)]}),
        ("f_sd4", {"relates": [(0, 5, 2)]}),
        ("f_sd5", {"relates": [(0, 5, 1), (1, 5, 2)]}),
    ],
)
def test_the_check_names_the_broken_formula(formula, corruption):
    run_check(VALID)
    with pytest.raises(SolverError, match=formula):
        run_check(VALID | corruption)


@pytest.mark.parametrize("corrupted", ["atoms", "together"])
def test_a_corrupted_answer_of_the_solver_is_caught(monkeypatch, corrupted):
    atoms = [(m, c, 0, c != NIL) for m in range(3) for c in ((NIL, 1, 2) if corrupted == "atoms" else (NIL,))]
    ties = [(0, 1, Template.SAME_CLUSTER, 3), (1, 2, Template.SAME_CLUSTER, 3), (0, 2, Template.SAME_CLUSTER, -4)]

    def corrupt(problem):
        choice = program.maximise(problem)
        wrong = np.ones_like(choice.atoms) if corrupted == "atoms" else problem.weights > 0
        return replace(choice, **{corrupted: wrong})

    monkeypatch.setattr(tranches, "maximise", corrupt)
    with pytest.raises(SolverError, match="f_d1" if corrupted == "atoms" else "f_c2"):
        solve(network_of(atoms, ties))

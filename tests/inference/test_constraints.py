from dataclasses import replace

import numpy as np
import pytest
from oracles import brute_force, network_of, random_network, world_score

from semlink.errors import SolverError
from semlink.inference import constraints, tranches
from semlink.inference.constraints import Contradiction, decide_within
from semlink.inference.network import NIL, Bans, Bonds
from semlink.model.formulas import Template
from semlink.model.weights import Order


def random_constraints(seed, network):
    """Bans as (source, labels), and bonds. Each has a source of its own."""
    random, atoms = np.random.default_rng(seed), network.atoms
    bans, bonds = [], []
    for source in range(1, random.integers(2, 7)):
        mentions = random.choice(network.size, min(random.integers(1, 4), network.size), replace=False).tolist()
        if len(mentions) == 2 and random.random() < 0.8:
            bonds.append((*mentions, int(random.choice([-1, 1])), source))
        else:
            bans.append((source, [(m, int(random.choice(atoms.concepts[atoms.mentions == m]))) for m in mentions]))
    return bans, bonds


def obeying(bans, bonds, sources=range(10)):
    def allowed(labels, clusters):
        def same(m, n):
            return labels[m] == labels[n] and (labels[m] != NIL or clusters[m] == clusters[n])

        return all(same(m, n) == (sign > 0) for m, n, sign, source in bonds if source in sources) and not any(
            all(labels[m] == label for m, label in group) for source, group in bans if source in sources
        )

    return allowed


def decided(network, lazy=(), order=Order.JOINT):
    def cuts(labels):
        return Bans.of(ban for ban in lazy if all(labels[m] == label for m, label in ban[1]))

    network, answer = decide_within(network, np.zeros(network.size, int), order, cuts, map, lambda _: None)
    return network.atoms.concepts[answer.atoms], answer.nil_clusters


@pytest.mark.parametrize("as_cuts", [False, True])
def test_reaches_the_best_allowed_world_or_names_a_minimal_conflict(as_cuts):
    conflicts = 0
    for seed in range(150):
        network = random_network(seed, 5)
        bans, bonds = random_constraints(seed, network)
        stated = replace(network, bans=Bans.of([] if as_cuts else bans), bonds=Bonds.of(bonds))
        if (best := brute_force(network, obeying(bans, bonds))) is not None:
            world = decided(stated, bans)
            assert obeying(bans, bonds)(*world), seed
            assert world_score(network, *world) == pytest.approx(best), seed
            continue
        conflicts += 1
        with pytest.raises(Contradiction) as refusal:
            decided(stated, bans)
        named = set(refusal.value.sources)
        assert brute_force(network, obeying(bans, bonds, named)) is None, seed
        assert all(brute_force(network, obeying(bans, bonds, named - {one})) is not None for one in named), seed
    assert 20 < conflicts < 100


@pytest.mark.parametrize("order", list(Order))
def test_a_cascade_keeps_the_constraints_too(order):
    for seed in range(25):
        network = random_network(seed, 5)
        bans, bonds = random_constraints(seed, network)
        if brute_force(network, obeying(bans, bonds)) is not None:
            assert obeying(bans, bonds)(*decided(replace(network, bonds=Bonds.of(bonds)), bans, order)), seed


def test_a_split_tranche_keeps_its_bans_and_bonds(monkeypatch):
    monkeypatch.setattr(tranches, "MOST_TRANCHE_MENTIONS", 3)
    atoms = [(m, label, float(label == 7), label == 7) for m in range(12) for label in (NIL, 7)]
    network = network_of(atoms, [(m, m + 1, Template.SAME_CLUSTER, 2) for m in range(11)])
    bans, bonds = [(1, [(m, 7) for m in range(0, 12, 2)])], [(1, 11, -1, 2)]
    assert obeying(bans, bonds)(*decided(replace(network, bans=Bans.of(bans), bonds=Bonds.of(bonds))))


def test_cuts_that_never_end_are_an_error(monkeypatch):
    monkeypatch.setattr(constraints, "MOST_ROUNDS", 2)
    network = network_of([(0, label, label, True) for label in range(NIL, 5)], [])
    with pytest.raises(SolverError, match="2 rounds"):
        decided(network, [(1, [(0, label)]) for label in range(5)])

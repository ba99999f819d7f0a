import numpy as np
import pytest
from oracles import network_of

from semlink.inference.cascades import decide
from semlink.inference.network import NIL
from semlink.model.formulas import Template
from semlink.model.weights import Order


def decided(order, atoms, ties, documents):
    network = network_of(atoms, [(first, second, Template.SAME_CLUSTER, score) for first, second, score in ties])
    network, answer = decide(network, np.array(documents), order, map, lambda mentions: None)
    return network.atoms.concepts[answer.atoms].tolist(), answer.nil_clusters.tolist()


@pytest.mark.parametrize(
    ("order", "labels"),
    [
        (Order.LINKS, [7, 8, 8, 8]),
        (Order.DOCUMENTS, [7, 7, 8, 8]),
        (Order.JOINT, [7, 7, 7, 8]),
        (Order.CLUSTERS, [7, 7, 7, 7]),
    ],
)
def test_each_order_lets_other_ties_decide(order, labels):
    """The first mention is sure of 7. The others lean to 8, and the last more than its tie is worth."""
    atoms = [(m, c, s, c != NIL) for m, lean in enumerate((-9, 1, 1, 3)) for c, s in ((NIL, -20), (7, 0), (8, lean))]
    assert decided(order, atoms, [(0, 1, 2), (0, 2, 2), (0, 3, 2)], [0, 0, 1, 2])[0] == labels


def test_links_first_still_clusters_the_nils():
    atoms = [(0, NIL, 0, False), (1, NIL, 0, False), (2, NIL, 0, False), (2, 7, 1, True)]
    assert decided(Order.LINKS, atoms, [(0, 1, 5), (0, 2, 5)], [0, 1, 2]) == ([NIL, NIL, 7], [0, 0, 2])


def test_clusters_first_shares_a_candidate_within_the_cluster():
    atoms = [(0, NIL, 0, False), (1, NIL, 0, False), (1, 7, 1, True), (2, NIL, 0, False)]
    assert decided(Order.CLUSTERS, atoms, [(0, 1, 5), (1, 2, -5)], [0, 1, 2])[0] == [7, 7, NIL]

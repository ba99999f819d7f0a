"""Deciding jointly, or in one of the cascades that the thesis compares with. Those fix the labels first."""

from dataclasses import replace

import numpy as np

from semlink.arrays import Bools, Ints, group_sums, ranks
from semlink.inference.network import NIL, Answer, Network
from semlink.inference.solving import Mapper, solve
from semlink.model.weights import Order
from semlink.progress import Advance

FORCED = 1_000.0


def decide(network: Network, documents: Ints, order: Order, mapper: Mapper, advance: Advance) -> tuple[Network, Answer]:
    """`documents` has each mention's. The network comes back because a cascade may add to its atoms."""
    ties = network.ties
    match order:
        case Order.JOINT:
            return network, solve(network, mapper, advance)
        case Order.LINKS:
            labels = _labels_by(network, np.zeros(len(ties.firsts), dtype=bool), mapper)
        case Order.DOCUMENTS:
            labels = _labels_by(network, documents[ties.firsts] == documents[ties.seconds], mapper)
        case Order.CLUSTERS:
            labels = _labels_of_clusters(network, mapper)
    network = replace(network, atoms=network.atoms.admitting(np.arange(len(labels)), labels))
    return network, solve(_forcing(network, labels), mapper, advance)


def _labels_by(network: Network, kept_ties: Bools, mapper: Mapper) -> Ints:
    """Each mention's label when only these ties count."""
    return network.atoms.concepts[solve(replace(network, ties=network.ties.take(kept_ties)), mapper).atoms]


def _labels_of_clusters(network: Network, mapper: Mapper) -> Ints:
    """Cluster all mentions as if they were NIL. Then each cluster takes the label that its mentions score highest.

    A mention that lacks a label of its cluster is indifferent to it.
    """
    atoms = network.atoms
    nil = atoms.concepts == NIL
    clusters = solve(Network(atoms.take(nil), network.ties), mapper).nil_clusters
    labels, codes = np.unique(atoms.concepts, return_inverse=True)
    options, option = np.unique(clusters[atoms.mentions] << 32 | codes, return_inverse=True)
    gains = group_sums(option, atoms.scores - atoms.scores[nil][atoms.mentions])
    best = options[ranks(options >> 32, gains) == 0]
    chosen: Ints = labels[best & 0xFFFFFFFF][np.searchsorted(best >> 32, clusters)]
    return chosen


def _forcing(network: Network, labels: Ints) -> Network:
    atoms = network.atoms
    scores = atoms.scores + FORCED * (atoms.concepts == labels[atoms.mentions])
    return replace(network, atoms=replace(atoms, scores=scores))

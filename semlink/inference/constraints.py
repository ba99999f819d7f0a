"""MAP under the user's hard constraints. Those that are too many to state come back as cuts, until none is broken."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from semlink.arrays import Ints, group_sums, numbered
from semlink.errors import SolverError
from semlink.inference.cascades import decide
from semlink.inference.logic import grounded, minimal_core
from semlink.inference.network import NIL, Answer, Bans, Network
from semlink.inference.problem import components
from semlink.inference.solving import Mapper
from semlink.model.weights import Order
from semlink.progress import Advance

MOST_ROUNDS = 200

Cuts = Callable[[Ints], Bans]  # from each mention's label, the bans that those labels break


class Contradiction(Exception):
    def __init__(self, sources: list[int]) -> None:
        super().__init__(sources)
        self.sources = sources


def decide_within(
    network: Network, documents: Ints, order: Order, cuts: Cuts, mapper: Mapper, advance: Advance
) -> tuple[Network, Answer]:
    """After a cut, only what it is connected to is solved again."""
    _refuse_contradictions(network)
    network, answer = decide(network, documents, order, mapper, advance)
    labels = network.atoms.concepts[answer.atoms]
    for _ in range(MOST_ROUNDS):
        _verify(network, labels, answer)
        if not len((broken := cuts(labels)).groups):
            return network, replace(answer, atoms=network.atoms.locate(np.arange(len(labels)), labels))
        network = replace(network, bans=network.bans + broken)
        parts = _independent_parts(network)
        again = np.flatnonzero(np.isin(parts, parts[broken.mentions]))
        _refuse_contradictions(part := network.part(again))
        part, better = decide(part, documents[again], order, mapper, lambda mentions: None)
        labels[again], answer.optimal[again] = part.atoms.concepts[better.atoms], better.optimal
        answer.nil_clusters[again], answer.tranches[again] = again[better.nil_clusters], again[better.tranches]
        network = replace(network, atoms=network.atoms.admitting(again, labels[again]))
    raise SolverError(
        f"The rules were still broken after {MOST_ROUNDS} rounds of cuts. Let each constraint speak of fewer mentions."
    )


def _independent_parts(network: Network) -> Ints:
    ties, bonds, bans = network.ties, network.bonds, network.bans
    firsts = np.concatenate((ties.firsts, bonds.firsts, bans.mentions))
    return components(network.size, firsts, np.concatenate((ties.seconds, bonds.seconds, bans.firsts)))


def _refuse_contradictions(network: Network) -> None:
    atoms, bans, bonds = network.atoms, network.bans, network.bonds
    doubtful = group_sums(atoms.mentions, network.allowed()) == 0
    doubtful[np.concatenate((bonds.firsts, bonds.seconds, bans.mentions[~bans.single]))] = True
    if not doubtful.any():
        return
    bans, atoms = bans.take(doubtful[bans.mentions]), atoms.take(doubtful[atoms.mentions])
    labels = np.unique(np.append(atoms.concepts, NIL))  # NIL becomes 0
    numbers, sources = numbered(np.append(bans.sources, bonds.sources).tolist())
    control = grounded(
        "conflict",
        label=(atoms.mentions, np.searchsorted(labels, atoms.concepts)),
        ban=(bans.groups, numbers[: len(bans.groups)]),
        banned=(bans.groups, bans.mentions, np.searchsorted(labels, bans.concepts)),
        bond=(bonds.firsts, bonds.seconds, bonds.signs, numbers[len(bans.groups) :]),
    )
    switches = control.symbolic_atoms.by_signature("on", 1)
    source_of = {switch.literal: sources[switch.symbol.arguments[0].number] for switch in switches}
    if (core := minimal_core(control, sorted(source_of, key=source_of.__getitem__))) is not None:
        raise Contradiction([source_of[literal] for literal in core])


def _verify(network: Network, labels: Ints, answer: Answer) -> None:
    bans, bonds = network.bans, network.bonds
    clusters = np.where(labels == NIL, -1 - answer.nil_clusters, labels)
    kept_bonds = (clusters[bonds.firsts] == clusters[bonds.seconds]) == (bonds.signs > 0)
    kept_bans = group_sums(bans.groups, labels[bans.mentions] != bans.concepts)[bans.groups] > 0
    if not kept_bonds.all() or not kept_bans.all():
        raise SolverError(
            "The solver reached its limits without an answer that keeps every correction and rule, and nothing was "
            "stored. Correct the mentions of a very large cluster by naming their concept."
        )

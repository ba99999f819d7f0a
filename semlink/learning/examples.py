"""Ground networks with unweighted features and gold labels, from which any variant can be trained."""

from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np
from scipy.sparse import csr_array

from semlink.arrays import MISSING, Bools, Floats, Ints, find, members, pick
from semlink.inference.network import NIL, Network
from semlink.inference.problem import bounded_components
from semlink.model.weights import TERMS, Model

EXAMPLE_MENTIONS = 300
FEWEST_EXAMPLES = 100


def slices(groups: dict[str, tuple[str, ...]]) -> dict[str, slice]:
    """All weights form one vector, in this order."""
    ends = accumulate(map(len, groups.values()))
    return {group: slice(end - len(terms), end) for (group, terms), end in zip(groups.items(), ends, strict=True)}


SLICES = slices(TERMS)  # those of added formulas follow


@dataclass(frozen=True)
class Example:
    """A network whose scores are its feature rows times the weights."""

    network: Network
    atom_features: csr_array
    tie_features: csr_array
    scope_features: Floats  # from here on, a row for each mention
    documents: Ints
    labelled: Bools
    gold: Ints  # the right atom; MISSING if the mention is unlabelled, or none of its labels is right
    entities: Ints  # equal for mentions that denote the same; MISSING where that is not known

    @property
    def nil_ties(self) -> Bools:
        """The ties between two gold NILs whose clusters are known."""
        ties = self.network.ties
        nil = (pick(self.network.atoms.concepts, self.gold) == NIL) & (self.entities != MISSING)
        both: Bools = nil[ties.firsts] & nil[ties.seconds]
        return both

    def part(self, atoms: Ints, ties: Ints) -> "Example":
        """The mentions of these atoms. The ties must lie among them."""
        kept_atoms, kept_ties = self.network.atoms.take(atoms), self.network.ties.take(ties)
        mentions, owners = np.unique(kept_atoms.mentions, return_inverse=True)
        firsts, seconds = find(mentions, kept_ties.firsts), find(mentions, kept_ties.seconds)
        return Example(
            Network(replace(kept_atoms, mentions=owners), replace(kept_ties, firsts=firsts, seconds=seconds)),
            self.atom_features[atoms],
            self.tie_features[ties],
            self.scope_features[mentions],
            self.documents[mentions],
            self.labelled[mentions],
            find(atoms, self.gold[mentions]),
            self.entities[mentions],
        )

    def seen_by(self, model: Model) -> "Example":
        """Without the labels and ties that the model lacks. A model without candidates only clusters: all are NIL."""
        atoms = self.network.atoms
        nil = atoms.concepts == NIL
        kept = nil | np.where(atoms.own, "candidate" in model.weights, "carried" in model.weights)
        biases = [slices(model.terms)[formula.name].start for formula in model.formulas]
        example = (
            self
            if "candidate" in model.weights
            else replace(self, gold=np.where(self.entities != MISSING, np.flatnonzero(nil), MISSING))
        )
        return example.part(np.flatnonzero(kept), np.flatnonzero(abs(self.tie_features[:, biases]).sum(axis=1)))

    def divided(self) -> list["Example"]:
        """Examples of about equal size, cut at the ties that teach least, without the parts that have no label."""
        atoms, ties, size = self.network.atoms, self.network.ties, len(self.gold)
        first_to_last = np.lexsort((~self.nil_ties, self.documents[ties.firsts] != self.documents[ties.seconds]))
        parts = bounded_components(size, ties.firsts[first_to_last], ties.seconds[first_to_last], EXAMPLE_MENTIONS)
        teaches = np.bincount(parts, self.gold != MISSING) > 0
        sizes = np.bincount(parts) * teaches
        # A small wiki is cut finer, so that an epoch has enough steps.
        capacity = int(np.clip(sizes.sum() // FEWEST_EXAMPLES, 1, EXAMPLE_MENTIONS))
        groups = np.where(teaches, np.cumsum(sizes) // capacity, MISSING)[parts]
        tie_groups = np.where(groups[ties.firsts] == groups[ties.seconds], groups[ties.firsts], MISSING)
        ties_of = {tie_groups[some[0]]: some for some in members(tie_groups)}
        return [
            self.part(some, ties_of.get(group, some[:0]))
            for some in members(groups[atoms.mentions])
            if (group := groups[atoms.mentions[some[0]]]) != MISSING
        ]

"""The annotation object (§5.2.1): a row for each mention, with its label and its ranked candidates."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from semlink.arrays import MISSING, Bools, Floats, Ints, group_sums, numbered, pick, ranks
from semlink.features.scene import Scene
from semlink.features.semlinker.expansion import long_forms, longer_names

MOST_RANKED = 15


class Label(IntEnum):
    """Without a tagger of named entities, places and organisations share a label."""

    NO_NAME = 0
    NAME = 1
    PERSON = 2


@dataclass(frozen=True)
class Annotations:
    ranked: Ints  # a column for each rank; MISSING after a mention's last candidate
    labels: Ints
    names: Ints  # places in `lemmas`
    lemmas: list[str]
    closed: Bools
    positions: Ints  # the mention that is annotated at this one's position: itself, or the name around it
    queries: Ints  # the mention that is this one's expanded query, or else itself

    @property
    def firsts(self) -> Ints:
        return self.ranked[:, 0]

    @property
    def voters(self) -> Ints:
        """A part of a longer name is a query only. As an annotation, it would count that name twice."""
        return np.flatnonzero(self.positions == np.arange(len(self.positions)))

    def allowed(self, concepts: Ints) -> Bools:
        """Whether each mention may take its concept. Another annotator's candidates are a mention's only ones."""
        listed = (self.ranked == concepts[:, None]).any(axis=1) & (concepts != MISSING)
        allowed: Bools = listed | ~self.closed
        return allowed


def annotate(scene: Scene) -> Annotations:
    mentions, candidates = scene.mentions, scene.candidates
    ranked = np.full((len(mentions), MOST_RANKED), MISSING)
    kept = candidates.ranks < MOST_RANKED
    ranked[candidates.mentions[kept], candidates.ranks[kept]] = candidates.concepts[kept]
    person = mentions.person | pick(scene.index.concepts["person"], ranked[:, 0])
    names, lemmas = numbered(form.lemma for form in mentions.forms)
    longer = longer_names(mentions)
    return Annotations(
        ranked=ranked,
        labels=np.select([~mentions.name, person], [Label.NO_NAME, Label.PERSON], Label.NAME),
        names=names,
        lemmas=lemmas,
        closed=candidates.closed,
        positions=np.where(candidates.closed, np.arange(len(mentions)), longer),
        queries=long_forms(mentions, scene.analysis.text)[longer],
    )


def commonest(groups: Ints, concepts: Ints, asked: Ints) -> tuple[Ints, Floats]:
    """For each asked group: its most frequent concept or NIL, the earlier of equals, and that one's share."""
    size = int(max(groups.max(initial=0), asked.max(initial=0))) + 1
    _, earliest, counts = np.unique(groups << 32 | (concepts - MISSING), return_index=True, return_counts=True)
    order = np.argsort(earliest)
    won = order[ranks(groups[earliest[order]], counts[order]) == 0]
    winners, held = np.full(size, MISSING), groups[earliest[won]]
    winners[held] = concepts[earliest[won]]
    shares = group_sums(held, counts[won] / np.bincount(groups)[held], size)
    return winners[asked], shares[asked]

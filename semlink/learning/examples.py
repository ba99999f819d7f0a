"""Labelled documents to ground networks with unweighted features, grounded once by the same Cypher as in linking."""

from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.sparse import block_diag, csr_array

from semlink.arrays import MISSING, Bools, Floats, Ints, find, members, pick
from semlink.evaluation.gold import GoldDocument
from semlink.graph.embedded import Embedded
from semlink.graph.engine import column
from semlink.graph.schema import KEY, documents_of
from semlink.inference.network import NIL, Atoms, Network, Ties
from semlink.inference.problem import bounded_components
from semlink.inventory.index import Index, open_index
from semlink.linker.across import ground_across, read_corpus
from semlink.linker.grounding import Carried, Groundings, ground_documents
from semlink.linker.linking import observed
from semlink.linker.network import sorted_atoms
from semlink.linker.observing import Observations
from semlink.model.weights import TERMS, Model
from semlink.progress import Progress
from semlink.text.documents import Document
from semlink.workers import Workers

EXAMPLE_MENTIONS = 300
_CORPUS = "training"

# All weights form one vector, in this order.
SLICES = {
    group: slice(end - len(terms), end)
    for (group, terms), end in zip(TERMS.items(), accumulate(map(len, TERMS.values())), strict=True)
}


@dataclass(frozen=True)
class Example:
    """A network whose scores are its feature rows times the weights."""

    network: Network
    atom_features: csr_array
    tie_features: csr_array
    gold: Ints  # each mention's right atom; MISSING if it is unlabelled, or none of its labels is right
    entities: Ints  # equal for gold NILs of one cluster; otherwise MISSING

    @property
    def nil_ties(self) -> Bools:
        """The ties between two gold NILs."""
        ties = self.network.ties
        both: Bools = (self.entities[ties.firsts] != MISSING) & (self.entities[ties.seconds] != MISSING)
        return both


def make_examples(
    inventory: Path, documents: list[GoldDocument], model: Model, pool: Workers, progress: Progress
) -> list[Example]:
    index = open_index(inventory)
    seen, carried, grounded = _ground(inventory, documents, model, pool, progress)
    ids = column(seen.mentions, KEY)
    own = np.arange(len(seen.candidate_mentions) + len(carried.mentions) + len(ids)) < len(seen.candidate_mentions)
    atoms, order = sorted_atoms(
        find(ids, np.concatenate((seen.candidate_mentions, carried.mentions, ids))),
        np.concatenate((seen.candidate_concepts, carried.concepts, np.full(len(ids), NIL))),
        np.zeros(len(own)),
        own,
    )
    grounded.sort(key=lambda ties: SLICES[ties.formula.name].start)
    blocks: dict[str, list[Floats]] = {group: [np.empty((0, len(terms)))] for group, terms in TERMS.items()}
    for group, values in (
        ("candidate", seen.candidate_features),
        ("carried", carried.values),
        ("nil", seen.nil_features),
    ):
        blocks[group].append(values)
    for some in grounded:
        blocks[some.formula.name].append(some.values)
    features = csr_array(block_diag([csr_array(np.concatenate(block)) for block in blocks.values()]))
    templates = np.concatenate([np.full(len(some.firsts), some.formula.template) for some in grounded])
    firsts = find(ids, np.concatenate([some.firsts for some in grounded]))
    seconds = find(ids, np.concatenate([some.seconds for some in grounded]))
    network = Network(atoms, Ties(firsts, seconds, templates, np.zeros(len(firsts))))
    whole = Example(network, features[order], features[len(order) :], *_gold(index, documents, seen.mentions, atoms))
    return _divide(whole, documents_of(ids))


def _ground(
    inventory: Path, documents: list[GoldDocument], model: Model, pool: Workers, progress: Progress
) -> tuple[Observations, Carried, list[Groundings]]:
    unlabelled = (Document.model_validate(document.model_dump()) for document in documents)
    parts, carried, grounded = [], [], []
    with closing(Embedded()) as engine, progress.stage("Grounding the training documents", len(documents)) as advance:
        engine.prepare()
        engine.add_nodes("Concept", pa.table({KEY: open_index(inventory).concepts["id"]}))
        for seen in observed(engine, inventory, enumerate(unlabelled), _CORPUS, model, pool):
            within, passed_on = ground_documents(engine, seen, model)
            parts.append(seen)
            carried.append(passed_on)
            grounded += within
            advance(len(seen.documents))
        grounded += ground_across(engine, read_corpus(engine, _CORPUS, 0), model, open_index(inventory).language)
    columns = zip(*((some.mentions, some.concepts, some.values) for some in carried), strict=True)
    return Observations.joined(parts), Carried(*map(np.concatenate, columns)), grounded


def _gold(index: Index, documents: list[GoldDocument], mentions: pa.Table, atoms: Atoms) -> tuple[Ints, Ints]:
    places = zip(mentions["document"].to_pylist(), mentions["given"].to_pylist(), strict=True)
    given = {
        at: (documents[document].mentions or [])[place]
        for at, (document, place) in enumerate(places)
        if place != MISSING
    }
    linked = {at: gold.concept for at, gold in given.items() if gold.concept is not None}
    unreachable = NIL - 1
    wanted = np.full(len(mentions), unreachable)
    wanted[[at for at, gold in given.items() if gold.labelled]] = NIL
    wanted[list(linked)] = pick(index.concepts["id"], index.titled(list(linked.values())), unreachable)
    right = np.flatnonzero(atoms.concepts == wanted[atoms.mentions])
    gold_atoms, entities = np.full((2, len(mentions)), MISSING)
    gold_atoms[atoms.mentions[right]] = right
    numbers: dict[object, int] = {}
    for at, gold in given.items():
        if gold.labelled and gold.concept is None and gold.entity:
            entities[at] = numbers.setdefault(gold.entity, len(numbers))
    return gold_atoms, entities


def _divide(whole: Example, documents: Ints) -> list[Example]:
    """Examples of about equal size, cut at the ties that teach least, without the parts that have no label."""
    atoms, ties = whole.network.atoms, whole.network.ties
    first_to_last = np.lexsort((~whole.nil_ties, documents[ties.firsts] != documents[ties.seconds]))
    parts = bounded_components(
        len(documents), ties.firsts[first_to_last], ties.seconds[first_to_last], EXAMPLE_MENTIONS
    )
    teaches = np.bincount(parts, whole.gold != MISSING) > 0
    groups = np.where(teaches, np.cumsum(np.bincount(parts) * teaches) // EXAMPLE_MENTIONS, MISSING)[parts]
    tie_groups = np.where(groups[ties.firsts] == groups[ties.seconds], groups[ties.firsts], MISSING)
    ties_of = {tie_groups[some[0]]: some for some in members(tie_groups)}
    examples = []
    for mentions, some_atoms in zip(members(groups), members(groups[atoms.mentions]), strict=True):
        if (group := groups[mentions[0]]) == MISSING:
            continue
        some = ties_of.get(group, mentions[:0])
        network = Network(
            Atoms(
                find(mentions, atoms.mentions[some_atoms]),
                atoms.concepts[some_atoms],
                atoms.scores[some_atoms],
                atoms.own[some_atoms],
            ),
            Ties(
                find(mentions, ties.firsts[some]),
                find(mentions, ties.seconds[some]),
                ties.templates[some],
                ties.scores[some],
            ),
        )
        labels = find(some_atoms, whole.gold[mentions]), whole.entities[mentions]
        examples.append(Example(network, whole.atom_features[some_atoms], whole.tie_features[some], *labels))
    return examples

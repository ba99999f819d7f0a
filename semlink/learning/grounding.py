"""Labelled documents to one example, grounded by the same code and Cypher as in linking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.sparse import block_diag, csr_array

from semlink.arrays import MISSING, Bools, Floats, Ints, find
from semlink.evaluation.gold import GoldDocument
from semlink.graph.engine import column
from semlink.graph.schema import KEY, documents_of
from semlink.inference.network import NIL, Atoms, Network, Ties
from semlink.inventory.index import Index, open_index
from semlink.inventory.withholding import Article, withholding
from semlink.learning.examples import Example, slices
from semlink.linker.across import ground_across
from semlink.linker.batching import observed
from semlink.linker.corpus import Corpus
from semlink.linker.grounding import Carried, Groundings, ground_documents
from semlink.linker.observing import Observations, observe
from semlink.linker.scenes import build_annexes
from semlink.linker.transient import memory_graph
from semlink.model.additions import VALUE
from semlink.model.weights import Model
from semlink.progress import Progress
from semlink.text.documents import Document
from semlink.text.parsers import Parser, parsed
from semlink.workers import Workers

_CORPUS = "training"


@dataclass(frozen=True)
class Grounder:
    inventory: Path
    model: Model  # says which formulas are grounded
    parser: Parser | None
    articles: Mapping[str, Article]  # by document, what to withhold from the statistics that score it
    pool: Workers
    progress: Progress
    rankers: Sequence[str | None] = (None,)  # they take turns with the documents

    def example(self, documents: list[GoldDocument], stage: str, *, nil_if_unreachable: bool = False) -> Example:
        seen, carried, grounded, supports = self._ground(documents, stage)
        places = slices(self.model.terms)
        ids = column(seen.mentions, KEY)

        def linked(mentions: Ints, concepts: Ints, own: bool) -> Atoms:
            count = len(mentions)
            return Atoms(find(ids, mentions), concepts, np.zeros(count), np.full(count, own), np.full(count, MISSING))

        atoms, order = Atoms.joined(
            linked(seen.candidate_mentions, seen.candidate_concepts, own=True),
            linked(carried.mentions, carried.concepts, own=False),
            Atoms.of_nils(np.zeros(len(ids)), np.full(len(ids), MISSING)),
        )
        grounded.sort(key=lambda ties: places[ties.formula.name].start)
        blocks: dict[str, list[Floats]] = {
            group: [np.empty((0, len(terms)))] for group, terms in self.model.terms.items()
        }
        local = [("candidate", seen.candidate_features), ("carried", carried.values), ("nil", seen.nil_features)]
        for group, values in local + [(some.formula.name, some.values) for some in grounded]:
            blocks[group].append(values)
        features = csr_array(block_diag([csr_array(np.concatenate(block)) for block in blocks.values()]))
        ends = [np.stack((some.firsts, some.seconds, some.firsts * 0 + some.formula.template)) for some in grounded]
        firsts, seconds, templates = np.hstack([np.empty((3, 0), dtype=np.int64), *ends])
        network = Network(atoms, Ties(find(ids, firsts), find(ids, seconds), templates, np.zeros(len(firsts))))
        gold = _gold(open_index(self.inventory), documents, seen, atoms, nil_if_unreachable)
        of_atoms = features[order]
        for name, rows in supports:
            supported = atoms.locate(find(ids, column(rows, "mention")), column(rows, "concept"))
            cells = supported, np.full(len(rows), places[name].start)
            of_atoms += csr_array((column(rows, VALUE, float), cells), shape=of_atoms.shape)
        return Example(network, of_atoms, features[len(order) :], seen.scope_features, documents_of(ids), *gold)

    def _ground(
        self, documents: list[GoldDocument], stage: str
    ) -> tuple[Observations, Carried, list[Groundings], list[tuple[str, pa.Table]]]:
        build_annexes(self.inventory, self.model, self.progress)
        model, parts, carried, grounded, supports = self.model, [], [], [], []
        ranked = [model.model_copy(update={"ranker": ranker}) for ranker in self.rankers]
        unlabelled = (document.unlabelled() for document in documents)
        work = (
            ((number, self.articles.get(document.name)), document)
            for number, document in enumerate(parsed(unlabelled, self.parser, self.pool))
        )
        with memory_graph(self.inventory) as graph, self.progress.stage(stage, len(documents)) as advance:
            engine = graph.engine
            for seen in observed(work, partial(_observe, self.inventory, ranked), engine.rows_at_once // 10, self.pool):
                graph.admit(seen)
                within, passed_on, supported = ground_documents(engine, seen, model)
                parts.append(seen)
                carried.append(passed_on)
                grounded += within
                supports += supported
                advance(len(seen.documents))
            grounded += ground_across(engine, Corpus(engine, _CORPUS), 0, model, open_index(self.inventory).language)
        columns = zip(*((some.mentions, some.concepts, some.values) for some in carried), strict=True)
        return Observations.joined(parts), Carried(*map(np.concatenate, columns)), grounded, supports


def _observe(
    inventory: Path, models: list[Model], batch: list[tuple[tuple[int, Article | None], Document]]
) -> Observations:
    index = open_index(inventory)
    return Observations.joined(
        [
            observe(withholding(index, article), models[number % len(models)], _CORPUS, [(number, document)])
            for (number, article), document in batch
        ]
    )


def _gold(
    index: Index, documents: list[GoldDocument], seen: Observations, atoms: Atoms, nil_if_unreachable: bool
) -> tuple[Bools, Ints, Ints]:
    """With `nil_if_unreachable`, a concept that no mention of its document has as a candidate counts as NIL (§8.2)."""
    numbers, places = (seen.mentions[name].to_pylist() for name in ("document", "given"))
    offered = set(zip(documents_of(seen.candidate_mentions).tolist(), seen.candidate_concepts.tolist(), strict=True))
    given = {at: (documents[numbers[at]].mentions or [])[place] for at, place in enumerate(places) if place != MISSING}
    titles = list({title: None for gold in given.values() for title in gold.concepts})
    ids = {title: int(index.labels[row]) for title, row in zip(titles, index.titled(titles), strict=True) if row >= 0}
    bounds = np.searchsorted(atoms.mentions, np.arange(len(places) + 1)).tolist()
    labelled = np.zeros(len(places), dtype=bool)
    right, entities = np.full((2, len(places)), MISSING)
    known_entities: dict[object, int] = {}
    for at, gold in given.items():
        if gold.entity:
            entities[at] = known_entities.setdefault(gold.entity, len(known_entities))
        if gold.labelled:
            labelled[at] = True
            wanted = [ids[title] for title in gold.concepts if (numbers[at], ids.get(title)) in offered]
            if not wanted and (nil_if_unreachable or not gold.concepts):
                wanted = [NIL]
            labels = atoms.concepts[bounds[at] : bounds[at + 1]].tolist()
            right[at] = next((bounds[at] + labels.index(label) for label in wanted if label in labels), MISSING)
    return labelled, right, entities

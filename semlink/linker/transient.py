"""Linking that stores nothing: the same steps and Cypher, in a graph that lives in memory."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from semlink.arrays import MISSING, Ints
from semlink.features.local import CANDIDATE_FEATURES
from semlink.graph.embedded import Embedded
from semlink.graph.engine import Engine, column
from semlink.graph.schema import KEY
from semlink.graph.scratch import scratch_graph
from semlink.inventory.index import open_index
from semlink.inventory.wikis import Wikis, open_wikis
from semlink.linker.batching import observed
from semlink.linker.corpus import DEFAULT_CORPUS, Corpus
from semlink.linker.corrections.stored import Correction, Kind
from semlink.linker.deciding import Setting
from semlink.linker.entries import Stub
from semlink.linker.growing import Growth, grow
from semlink.linker.observing import Observations, observe
from semlink.linker.recipes import Recipe, Recipes
from semlink.linker.results import LinkedDocument, read_results
from semlink.linker.scenes import build_annexes
from semlink.linker.translating import translated
from semlink.model.formulas import ACROSS_DOCUMENTS
from semlink.model.variants import Editions
from semlink.model.weights import Model
from semlink.progress import SILENT, Progress
from semlink.text.documents import Document
from semlink.text.parsers import Parser
from semlink.workers import Workers

# A longer text gets a graph of its own, where it can be loaded in bulk.
MOST_SCRATCH_CHARACTERS = 20_000

_CONCEPTS = pa.schema({KEY: pa.int64(), **dict.fromkeys(("title", "id", "lang", "wiki"), pa.string())})


@dataclass(frozen=True, slots=True)
class Considered:
    start: int
    end: int
    is_context: bool
    titles: list[str]  # of its candidates, the most frequent first


class MemoryGraph:
    """Holds only the concepts that some mention may denote."""

    def __init__(self, engine: Engine, wikis: Wikis) -> None:
        self.engine, self.wikis = engine, wikis
        self._concepts = np.empty(0, dtype=np.int64)

    def admit(self, seen: Observations) -> None:
        self.add_concepts(seen.candidate_concepts, {})

    def add_concepts(self, concepts: Ints, made: Mapping[int, str]) -> None:
        """`made` has the titles of those that the inventory may lack, since a correction made them."""
        new = np.setdiff1d(concepts, self._concepts)
        self._concepts = np.append(self._concepts, new)
        nodes: list[tuple[int, str, str | None, str | None, str | None]] = []
        for index in self.wikis.indexes:  # as in a home's graph, the first wiki that has a concept describes it
            rows = (found := index.rows_of(new))[found != MISSING]
            own_ids, own = index.concepts.texts("own_id", rows), index.concepts["own"][rows].tolist()
            nodes += [
                (label, title, own_id or None, index.language.code, None if is_own else index.manifest.wiki)
                for label, title, own_id, is_own in zip(
                    new[found != MISSING].tolist(), index.titles_of(rows), own_ids, own, strict=True
                )
            ]
            new = new[found == MISSING]
        nodes += [(label, made[label], None, None, None) for label in new.tolist()]
        if nodes:
            self.engine.add_nodes("Concept", pa.table(list(zip(*nodes, strict=True)), schema=_CONCEPTS))


@contextmanager
def memory_graph(inventory: Path) -> Iterator[MemoryGraph]:
    with closing(Embedded()) as engine:
        engine.prepare()
        yield MemoryGraph(engine, open_wikis(inventory))


def link_in_memory(
    inventory: Path, documents: Sequence[Document], model: Model, pool: Workers, progress: Progress = SILENT
) -> list[LinkedDocument]:
    """What `link` would answer in an empty corpus, with the wiki in this folder."""
    if not documents:
        return []
    recipe = Recipe.of(Editions(model, model), open_index(inventory).language.code, "light", None, parsed=True)
    with memory_graph(inventory) as graph:
        _link(graph, documents, recipe, None, [], pool, progress)
        ids = [document.name if document.id is None else document.id for document in documents]
        return [translated(one, graph.wikis, recipe.lang) for one in read_results(graph.engine, range(len(ids)), ids)]


def for_one_document(editions: Editions) -> Editions:
    """Without the formulas across documents, which would find nothing to tie."""

    def alone(model: Model) -> Model:
        across = {formula.name for formula in model.formulas if formula.predicate == ACROSS_DOCUMENTS}
        return model.only(model.weights.keys() - across)

    return Editions(alone(editions.light), alone(editions.parsed))


@contextmanager
def linked_alone(
    inventory: Path, document: Document, recipe: Recipe, parser: Parser | None, corrections: list[Correction]
) -> Iterator[Setting]:
    """A corpus of this one document, whose id is 0, as is its build. For one thread at a time."""
    with ExitStack() as stack:
        if len(document.text) + len(document.mentions or ()) <= MOST_SCRATCH_CHARACTERS:
            graph = MemoryGraph(stack.enter_context(scratch_graph()), open_wikis(inventory))
        else:
            graph = stack.enter_context(memory_graph(inventory))
        yield _link(graph, [document], recipe, parser, corrections, Workers(1), SILENT)


def _link(
    graph: MemoryGraph,
    documents: Sequence[Document],
    recipe: Recipe,
    parser: Parser | None,
    corrections: list[Correction],
    pool: Workers,
    progress: Progress,
) -> Setting:
    engine, wikis = graph.engine, graph.wikis
    build_annexes(wikis.folders[recipe.lang], recipe.model, progress)
    if made := {one.concept: one.names[0] for one in corrections if one.kind is Kind.NEW}:
        graph.add_concepts(np.array(list(made)), made)
    (recipes := Recipes(engine)).know(recipe)
    setting = Setting(engine, wikis, Corpus(engine, DEFAULT_CORPUS), recipes, corrections, pool, progress)
    grow(setting, Growth(0, 0, admit=graph.admit), recipe, parser, list(map(Stub.of, documents)), documents)
    return setting


def find_all_candidates(
    inventory: Path, documents: Sequence[Document], model: Model, pool: Workers
) -> list[list[Considered]]:
    index = open_index(inventory)
    found: list[list[Considered]] = [[] for _ in documents]
    for seen in observed(enumerate(documents), partial(_observe, inventory, model), Embedded.rows_at_once, pool):
        priors = seen.candidate_features[:, CANDIDATE_FEATURES.index("prior")]
        first = seen.candidate_features[:, CANDIDATE_FEATURES.index("first")]
        order = np.lexsort((-first, -priors, seen.candidate_mentions))
        titles = index.titles_of(index.rows_of(seen.candidate_concepts[order]))
        bounds = np.searchsorted(seen.candidate_mentions, np.append(column(seen.mentions, KEY), 2**62)).tolist()
        rows = seen.mentions.select(["document", "start_offset", "end_offset", "is_context"]).to_pydict().values()
        for at, (document, start, end, is_context) in enumerate(zip(*rows, strict=True)):
            found[document].append(Considered(start, end, is_context, titles[bounds[at] : bounds[at + 1]]))
    return found


def _observe(inventory: Path, model: Model, batch: list[tuple[int, Document]]) -> Observations:
    return observe(open_index(inventory), model, DEFAULT_CORPUS, batch)

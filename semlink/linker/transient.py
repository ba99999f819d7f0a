"""Linking that stores nothing: the same steps and Cypher, in a graph that lives in memory."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from semlink.arrays import find
from semlink.features.local import CANDIDATE_FEATURES
from semlink.graph.embedded import Embedded
from semlink.graph.engine import Engine, column
from semlink.graph.schema import KEY
from semlink.inventory.index import Index, open_index
from semlink.linker.batching import observed
from semlink.linker.corpus import DEFAULT_CORPUS, Corpus
from semlink.linker.deciding import Setting
from semlink.linker.entries import Stub
from semlink.linker.growing import Growth, grow
from semlink.linker.observing import Observations, observe
from semlink.linker.recipes import Recipe, Recipes
from semlink.linker.results import LinkedDocument, read_results
from semlink.linker.scenes import build_annexes
from semlink.model.variants import Editions
from semlink.model.weights import Model
from semlink.progress import SILENT, Progress
from semlink.text.documents import Document
from semlink.workers import Workers


@dataclass(frozen=True, slots=True)
class Considered:
    start: int
    end: int
    is_context: bool
    titles: list[str]  # of its candidates, the most frequent first


class MemoryGraph:
    """Holds only the concepts that some mention may denote."""

    def __init__(self, engine: Engine, index: Index) -> None:
        self.engine, self._index = engine, index
        self._concepts = np.empty(0, dtype=np.int64)

    def admit(self, seen: Observations) -> None:
        new = np.setdiff1d(seen.candidate_concepts, self._concepts)
        self._concepts = np.append(self._concepts, new)
        rows = find(self._index.concepts["id"], new)
        own_ids = [own or None for own in self._index.concepts.texts("own_id", rows)]
        texts = {"title": self._index.titles_of(rows), "id": own_ids}
        self.engine.add_nodes(
            "Concept", pa.table({KEY: new, **{name: pa.array(texts[name], pa.string()) for name in texts}})
        )


@contextmanager
def memory_graph(inventory: Path) -> Iterator[MemoryGraph]:
    with closing(Embedded()) as engine:
        engine.prepare()
        yield MemoryGraph(engine, open_index(inventory))


def link_in_memory(
    inventory: Path, documents: Sequence[Document], model: Model, pool: Workers, progress: Progress = SILENT
) -> list[LinkedDocument]:
    """What `link` would answer in an empty corpus."""
    if not documents:
        return []
    build_annexes(inventory, model, progress)
    recipe = Recipe.of(Editions(model, model), "light", None, parsed=True)
    with memory_graph(inventory) as graph:
        engine = graph.engine
        (recipes := Recipes(engine)).know(recipe)
        setting = Setting(engine, open_index(inventory), Corpus(engine, DEFAULT_CORPUS), recipes, [], pool, progress)
        grow(setting, Growth(0, 0, admit=graph.admit), recipe, None, list(map(Stub.of, documents)), documents)
        ids = [document.name if document.id is None else document.id for document in documents]
        return list(read_results(engine, range(len(ids)), ids))


def find_all_candidates(
    inventory: Path, documents: Sequence[Document], model: Model, pool: Workers
) -> list[list[Considered]]:
    index = open_index(inventory)
    found: list[list[Considered]] = [[] for _ in documents]
    for seen in _observed(inventory, documents, model, pool):
        priors = seen.candidate_features[:, CANDIDATE_FEATURES.index("prior")]
        first = seen.candidate_features[:, CANDIDATE_FEATURES.index("first")]
        order = np.lexsort((-first, -priors, seen.candidate_mentions))
        titles = index.titles_of(find(index.concepts["id"], seen.candidate_concepts[order]))
        bounds = np.searchsorted(seen.candidate_mentions, np.append(column(seen.mentions, KEY), 2**62)).tolist()
        rows = seen.mentions.select(["document", "start_offset", "end_offset", "is_context"]).to_pydict().values()
        for at, (document, start, end, is_context) in enumerate(zip(*rows, strict=True)):
            found[document].append(Considered(start, end, is_context, titles[bounds[at] : bounds[at + 1]]))
    return found


def _observed(inventory: Path, documents: Sequence[Document], model: Model, pool: Workers) -> Iterator[Observations]:
    observer = partial(observe, inventory, model, DEFAULT_CORPUS)
    return observed(enumerate(documents), observer, Embedded.rows_at_once, pool)

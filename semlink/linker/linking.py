"""Documents to stored links and clusters."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import TypeVar

from semlink.arrays import batches
from semlink.errors import InputError
from semlink.graph.engine import Engine
from semlink.graph.schema import documents_of
from semlink.graph.store import Store, open_store
from semlink.home import Home
from semlink.inference.cascades import decide
from semlink.inference.confidence import confidences
from semlink.inventory.index import open_index
from semlink.linker.across import ground_across, read_corpus
from semlink.linker.answering import write_answer
from semlink.linker.grounding import ground_documents
from semlink.linker.network import read_touched
from semlink.linker.observing import Observations, observe
from semlink.linker.results import LinkedDocument, read_results
from semlink.linker.scenes import build_annexes
from semlink.model.variants import Editions
from semlink.model.weights import Model
from semlink.progress import SILENT, Progress
from semlink.text.documents import Document, ParsedDocument
from semlink.text.parsers import choose_parser, parsed
from semlink.workers import Workers

DEFAULT_CORPUS = "default"
MAX_CORPUS_CHARACTERS = 200
BATCH_CHARACTERS = 150_000  # for a worker
_ROWS_A_MENTION = 8

Key = TypeVar("Key")


@dataclass(frozen=True)
class Run:
    documents: Iterator[LinkedDocument]  # in input order
    unproven: int  # mentions whose tranche has a valid answer that is not proven optimal


@contextmanager
def link(
    home: Home,
    documents: Iterable[Document],
    editions: Editions,
    *,
    nlp: str = "light",
    min_confidence: float = 0,
    corpus: str = DEFAULT_CORPUS,
    graph: str | None = None,
    workers: int | None = None,
    progress: Progress = SILENT,
) -> Iterator[Run]:
    """Add documents to a corpus, replacing those with their ids. All are stored, or none."""
    parser = choose_parser(nlp, open_index(home.inventory()).language.code, progress)
    if not corpus.strip() or len(corpus) > MAX_CORPUS_CHARACTERS or not corpus.isprintable():
        raise InputError(f"A corpus's name needs 1 to {MAX_CORPUS_CHARACTERS} printable characters. Choose another.")
    with TemporaryFile() as spool:
        # Reading everything first finds bad input before anything is written.
        ids: list[str | int] = []
        given: list[bool] = []
        all_parsed = True
        with progress.stage("Reading documents") as advance:
            for document in documents:
                pickle.dump(document, spool)
                given.append(document.mentions is not None)
                all_parsed &= isinstance(document, ParsedDocument)
                ids.append(document.name if document.id is None else document.id)
                advance(1)
        model = editions.fitting(all_parsed or parser is not None)
        build_annexes(home.inventory(), model, progress)
        spool.seek(0)
        with open_store(home, graph, write=True, progress=progress) as store:
            first, unproven = store.record.documents + 1, 0
            if ids:
                with Workers(workers) as pool, store.settling(progress):
                    store.note(linking=True)
                    numbered = enumerate(parsed((pickle.load(spool) for _ in ids), parser, pool), first)
                    _ground(store, numbered, len(ids), corpus, model, pool, progress)
                    unproven = answer_documents(
                        store.engine,
                        home.inventory(),
                        first,
                        corpus,
                        model,
                        pool,
                        progress,
                        commit=lambda last: store.note(documents=last),
                    )
            results = zip(read_results(store.engine, first, ids), given, strict=True)
            yield Run((linked.confident(min_confidence, given=flag) for linked, flag in results), unproven)


def observed(
    documents: Iterable[tuple[Key, Document]],
    observer: Callable[[list[tuple[Key, Document]]], Observations],
    rows_at_once: int,
    pool: Workers,
) -> Iterator[Observations]:
    """The documents' observations, in batches of the size that the engine writes best."""
    work = batches(((item, len(item[1].text) + 1_000) for item in documents), BATCH_CHARACTERS)
    parts = pool.map(observer, work)
    sized = ((part, _ROWS_A_MENTION * len(part.mentions) + part.documents.nbytes // 100) for part in parts)
    return map(Observations.joined, batches(sized, rows_at_once))


def _ground(
    store: Store,
    documents: Iterable[tuple[int, Document]],
    count: int,
    corpus: str,
    model: Model,
    pool: Workers,
    progress: Progress,
) -> None:
    unknown_titles: set[str] = set()
    observer = partial(observe, store.home.inventory(), model, corpus)
    with progress.stage("Finding mentions and ties", count) as advance:
        for seen in observed(documents, observer, store.engine.rows_at_once, pool):
            ground_documents(store.engine, seen, model)
            unknown_titles.update(seen.unknown_titles)
            advance(len(seen.documents))
    if unknown_titles:
        progress.note(
            f"Left out {len(unknown_titles):,} given candidates that the inventory lacks, "
            f'such as "{min(unknown_titles)}".'
        )


def answer_documents(
    engine: Engine,
    inventory: Path,
    first: int,
    corpus_name: str,
    model: Model,
    pool: Workers,
    progress: Progress,
    *,
    commit: Callable[[int], None],
) -> int:
    """Solve and store the grounded documents from the first on. Returns how many answers are not proven optimal."""
    with progress.stage("Tying documents together"):
        corpus = read_corpus(engine, corpus_name, first)
        ground_across(engine, corpus, model, open_index(inventory).language)
        touched = read_touched(engine, corpus)
    with progress.stage("Solving", touched.network.size) as advance:
        network, answer = decide(touched.network, documents_of(touched.mentions), model.order, pool.map, advance)
        sureness = confidences(network, answer, model)
    with progress.stage("Writing the answers"):
        write_answer(engine, corpus, replace(touched, network=network), answer, sureness, commit)
    return int((~answer.optimal).sum())

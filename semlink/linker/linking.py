"""Documents to stored links and clusters."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

from semlink.arrays import batches
from semlink.errors import InputError
from semlink.graph.engine import Engine
from semlink.graph.store import Store, open_store
from semlink.home import Home
from semlink.inference.solving import conditional_scores, probabilities, solve
from semlink.inventory.index import open_index
from semlink.linker.across import ground_across, read_corpus
from semlink.linker.answering import write_answer
from semlink.linker.grounding import ground_documents
from semlink.linker.network import read_touched
from semlink.linker.observing import Observations, observe
from semlink.linker.results import LinkedDocument, read_results
from semlink.model.weights import Model
from semlink.progress import SILENT, Progress
from semlink.text.documents import Document
from semlink.workers import Workers

DEFAULT_CORPUS = "default"
MAX_CORPUS_CHARACTERS = 200
BATCH_CHARACTERS = 150_000  # for a worker
_ROWS_A_MENTION = 8


@dataclass(frozen=True)
class Run:
    documents: Iterator[LinkedDocument]  # in input order
    unproven: int  # mentions whose tranche has a valid answer that is not proven optimal


@contextmanager
def link(
    home: Home,
    documents: Iterable[Document],
    model: Model,
    *,
    corpus: str = DEFAULT_CORPUS,
    graph: str | None = None,
    workers: int | None = None,
    progress: Progress = SILENT,
) -> Iterator[Run]:
    """Add documents to a corpus, replacing those with their ids. All are stored, or none."""
    home.inventory()
    if not corpus.strip() or len(corpus) > MAX_CORPUS_CHARACTERS or not corpus.isprintable():
        raise InputError(f"A corpus's name needs 1 to {MAX_CORPUS_CHARACTERS} printable characters. Choose another.")
    with TemporaryFile("w+", encoding="utf-8", newline="\n") as spool:
        # Reading everything first finds bad input before anything is written.
        ids: list[str | int] = []
        with progress.stage("Reading documents") as advance:
            for document in documents:
                print(document.model_dump_json(), file=spool)
                ids.append(document.name if document.id is None else document.id)
                advance(1)
        spool.seek(0)
        with open_store(home, graph, write=True, progress=progress) as store:
            first, unproven = store.record.documents + 1, 0
            if ids:
                with Workers(workers) as pool, store.settling(progress):
                    store.note(linking=True)
                    numbered = enumerate(map(Document.model_validate_json, spool), first)
                    _ground(store, numbered, len(ids), corpus, model, pool, progress)
                    unproven = _decide(store, first, corpus, model, pool, progress)
            yield Run(read_results(store.engine, first, ids), unproven)


def observed(
    engine: Engine, inventory: Path, documents: Iterable[tuple[int, Document]], corpus: str, model: Model, pool: Workers
) -> Iterator[Observations]:
    """Numbered documents' observations, in batches of the size that the engine writes best."""
    work = batches(((item, len(item[1].text) + 1_000) for item in documents), BATCH_CHARACTERS)
    parts = pool.map(partial(observe, inventory, model, corpus), work)
    sized = ((part, _ROWS_A_MENTION * len(part.mentions) + part.documents.nbytes // 100) for part in parts)
    return map(Observations.joined, batches(sized, engine.rows_at_once))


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
    with progress.stage("Finding mentions and ties", count) as advance:
        for seen in observed(store.engine, store.home.inventory(), documents, corpus, model, pool):
            ground_documents(store.engine, seen, model)
            unknown_titles.update(seen.unknown_titles)
            advance(len(seen.documents))
    if unknown_titles:
        progress.note(
            f"Left out {len(unknown_titles):,} given candidates that the inventory lacks, "
            f'such as "{min(unknown_titles)}".'
        )


def _decide(store: Store, first: int, corpus_name: str, model: Model, pool: Workers, progress: Progress) -> int:
    with progress.stage("Tying documents together"):
        corpus = read_corpus(store.engine, corpus_name, first)
        ground_across(store.engine, corpus, model, open_index(store.home.inventory()).language)
        touched = read_touched(store.engine, corpus)
    network = touched.network
    with progress.stage("Solving", network.size) as advance:
        answer = solve(network, pool.map, advance)
        shares = probabilities(network.atoms.mentions, conditional_scores(network, answer) / model.temperature)
    with progress.stage("Storing the answers"):
        write_answer(store, corpus, touched, answer, shares[answer.atoms])
    return int((~answer.optimal).sum())

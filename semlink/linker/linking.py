"""Documents to stored links and clusters."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile

import numpy as np

from semlink.arrays import MISSING, Ints, find, pick
from semlink.graph.store import Store, open_store
from semlink.home import Home
from semlink.inference.rules import Rules
from semlink.inventory.wikis import open_wikis
from semlink.linker.choosing import EVERYTHING, Choice
from semlink.linker.corpus import DEFAULT_CORPUS, Corpus, check_name
from semlink.linker.corrections.stored import read_corrections
from semlink.linker.deciding import Setting
from semlink.linker.entries import Stub
from semlink.linker.growing import Growth, grow
from semlink.linker.recipes import Recipe, Recipes
from semlink.linker.results import LinkedDocument, read_results
from semlink.linker.scenes import build_annexes
from semlink.linker.spool import Spool
from semlink.linker.translating import translated
from semlink.model.variants import Editions
from semlink.progress import SILENT, Progress
from semlink.remote import workers_for
from semlink.text.documents import Document
from semlink.text.parsers import Parser, choose_parser
from semlink.workers import Workers


@dataclass(frozen=True)
class Run:
    documents: Iterator[LinkedDocument]  # in input order
    unproven: int  # new mentions whose tranche has a valid answer that is not proven optimal
    unchanged: int  # documents that the corpus had already
    foreign: int  # documents that were left out for their language


@contextmanager
def link(
    home: Home,
    documents: Iterable[Document],
    editions: Editions,
    *,
    lang: str | None = None,
    target_lang: str | None = None,
    skip_foreign: bool = False,
    nlp: str = "light",
    rules: Rules | None = None,
    evidence: bool = True,
    min_confidence: float = 0,
    choice: Choice = EVERYTHING,
    corpus: str = DEFAULT_CORPUS,
    graph: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = SILENT,
) -> Iterator[Run]:
    """Add documents to a corpus. One that it has is replaced if it, the inventory or the way of linking has changed.

    A document in a language that the home lacks is an error, or with `skip_foreign` is named and left out.
    """
    wikis = open_wikis(home.inventory())
    lang, target = lang and wikis.ingested(lang), target_lang and wikis.target(target_lang)
    check_name(corpus)
    with TemporaryFile() as file:
        # Reading everything first finds bad input before anything is written.
        spool = Spool(file, evidence=evidence)
        spool.fill(documents, wikis, lang, progress, skip_foreign=skip_foreign)
        ways = [
            (Recipe.of(editions, code, nlp, rules, parsed=spool.all_parsed), choose_parser(nlp, code, progress))
            for code in dict.fromkeys(spool.langs)
        ]
        with open_store(home, graph, write=True, progress=progress) as store:
            wikis = open_wikis(home.inventory())  # an ingest may have finished while the documents were read
            numbers, unproven, unchanged = np.full(len(spool.ids), MISSING), 0, 0
            with workers_for(workers, cluster, home.inventory()) as pool:
                stored = Corpus(store.engine, corpus)
                for recipe, parser in ways:
                    setting = setting_of(store, stored, pool, progress)
                    places = np.flatnonzero(np.array(spool.langs) == wikis.ingested(recipe.lang))
                    numbers[places] = _unchanged(stored, [spool.stubs[at] for at in places], recipe, store.record.build)
                    wanted = places[numbers[places] == MISSING]
                    numbers[wanted] = store.record.documents + 1 + np.arange(len(wanted))
                    stubs = [spool.stubs[at] for at in wanted]
                    unproven += add_documents(store, setting, recipe, parser, stubs, spool.read(wanted))
                    unchanged += len(places) - len(wanted)
            results = zip(
                read_results(store.engine, numbers.tolist(), spool.ids), spool.langs, spool.given, strict=True
            )
            shown = (
                choice.of(translated(one, wikis, code, target), given=given).confident(min_confidence, given=given)
                for one, code, given in results
            )
            yield Run(shown, unproven, unchanged, spool.foreign)


def setting_of(store: Store, corpus: Corpus, pool: Workers, progress: Progress) -> Setting:
    engine, wikis = store.engine, open_wikis(store.home.inventory())
    return Setting(engine, wikis, corpus, Recipes(engine), read_corrections(engine, wikis), pool, progress)


def add_documents(
    store: Store,
    setting: Setting,
    recipe: Recipe,
    parser: Parser | None,
    stubs: Sequence[Stub],
    documents: Iterable[Document],
) -> int:
    """Returns how many answers are not proven optimal."""
    if not stubs:
        return 0
    build_annexes(setting.wikis.folders[recipe.lang], recipe.model, setting.progress)

    def commit(last: int, retired: Ints) -> None:
        store.note(documents=last, retired=tuple(retired.tolist()))

    growth = Growth(store.record.documents + 1, store.record.build, commit=commit, tidy=store.delete_retired)
    with store.settling(setting.progress):
        store.note(linking=True)
        setting.recipes.store(recipe)
        return grow(setting, growth, recipe, parser, stubs, documents)


def _unchanged(corpus: Corpus, stubs: list[Stub], recipe: Recipe, build: int) -> Ints:
    """The id of each document that the corpus has just as it would be linked now, or MISSING."""
    numbers = corpus.numbers(stub.name for stub in stubs)
    places = find(corpus.documents, numbers)
    wanted = {"digest": [stub.digest for stub in stubs], "recipe": recipe.id, "build": build}
    same = np.logical_and.reduce([pick(corpus[name], places, MISSING) == value for name, value in wanted.items()])
    return np.where(same, numbers, MISSING)

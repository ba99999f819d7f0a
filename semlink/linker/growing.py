"""Adding documents to a corpus. Each volume is grounded, solved and committed before the next."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, islice, tee

import numpy as np
import pyarrow as pa

from semlink.arrays import MISSING, Ints
from semlink.graph.engine import column
from semlink.graph.schema import KEY
from semlink.linker.across import ground_across
from semlink.linker.batching import BATCH_CHARACTERS, for_engine, for_workers
from semlink.linker.corpus import VOLUME_CHARACTERS
from semlink.linker.corrections.stored import read_corrections
from semlink.linker.deciding import Setting
from semlink.linker.entries import Entry, Stub, given_input, observe_entries
from semlink.linker.grounding import ground_documents
from semlink.linker.neighbourhood import bereft
from semlink.linker.observing import Observations
from semlink.linker.recipes import Recipe
from semlink.linker.revising import NONE, revise, solved
from semlink.linker.succession import Succession
from semlink.progress import SILENT
from semlink.text.documents import Document
from semlink.text.parsers import Parser, parsed


@dataclass(frozen=True)
class Growth:
    """Where new documents go."""

    first: int  # the id of the first
    build: int
    admit: Callable[[Observations], None] = lambda seen: None  # before a batch is written
    commit: Callable[[int, Ints], None] = lambda last, retired: None  # the last step of a volume's transaction
    tidy: Callable[[], None] = lambda: None  # after it


def grow(
    setting: Setting,
    growth: Growth,
    recipe: Recipe,
    parser: Parser | None,
    stubs: Sequence[Stub],
    documents: Iterable[Document],
) -> int:
    """Each replaces the corpus's document of its name. Returns how many answers are not proven optimal."""
    engine, corpus, progress = setting.engine, setting.corpus, setting.progress
    olds = corpus.numbers(stub.name for stub in stubs)
    corpus.leave_out(olds)
    volumes = corpus.next_volumes(stub.size for stub in stubs)
    successions: dict[int, Succession] = {}

    def entries() -> Iterator[tuple[Entry, Document]]:
        remaining = iter(documents)
        for volume, places in (
            (volume, list(some)) for volume, some in groupby(range(len(stubs)), volumes.__getitem__)
        ):
            some = dict(zip(places, islice(remaining, len(places)), strict=True))
            successors = {
                int(olds[at]): (growth.first + at, one.text) for at, one in some.items() if olds[at] != MISSING
            }
            kept = successions.setdefault(volume, Succession(engine, successors)).kept
            for at, one in some.items():
                yield Entry(stubs[at], growth.first + at, volume, given_input(one), tuple(kept[growth.first + at])), one

    for_entries, for_parser = tee(entries())
    analysed = zip(
        (entry for entry, _ in for_entries), parsed((one for _, one in for_parser), parser, setting.pool), strict=True
    )
    work = (batch for _, some in groupby(analysed, lambda pair: pair[0].volume) for batch in for_workers(some))
    shared = {"recipe": recipe.id, "build": growth.build}
    observer = partial(observe_entries, setting.wikis.folders[recipe.lang], recipe.model, corpus.name, shared)
    # The workers go on with the next volume while this process grounds one.
    parts = setting.pool.map(observer, work, ahead=VOLUME_CHARACTERS // BATCH_CHARACTERS)
    unproven, unknown_titles = 0, set()
    several = len(set(volumes)) > 1
    with progress.stage("Linking" if several else "Finding mentions and ties", len(stubs)) as advance:
        for volume, some in groupby(parts, lambda part: int(part.documents["volume"][0].as_py())):
            first, spans = MISSING, []
            for seen in for_engine(_counted(some, advance), engine.rows_at_once):
                growth.admit(seen)
                ground_documents(engine, seen, recipe.model)
                corpus.add(seen.documents)
                first = seen.documents[KEY][0].as_py() if first == MISSING else first
                spans.append(seen.mentions.select([KEY, "document", "start_offset", "end_offset"]))
                unknown_titles.update(seen.unknown_titles)
            del seen
            quiet = replace(setting, progress=SILENT)
            unproven += _conclude(quiet, growth, recipe, first, pa.concat_tables(spans), successions.pop(volume))
    if unknown_titles:
        progress.note(
            f"Left out {len(unknown_titles):,} given candidates that the inventory lacks, "
            f'such as "{min(unknown_titles)}".'
        )
    return unproven


def lost_with(setting: Setting, documents: Ints) -> tuple[Ints, Ints]:
    """The seeds and the partners that are left when these documents go."""
    if not len(documents) or not len(setting.corpus.documents):
        return NONE, NONE
    gone = column(setting.engine.run_for("corpus/spans", 100, documents=documents.tolist()), "mention")
    seeds, partners = bereft(setting.engine, setting.corpus, gone)
    return np.union1d(seeds, setting.bonded(gone)), partners


def _counted(parts: Iterable[Observations], advance: Callable[[int], None]) -> Iterator[Observations]:
    for part in parts:
        advance(len(part.documents))
        yield part


def _conclude(
    setting: Setting, growth: Growth, recipe: Recipe, first: int, mentions: pa.Table, succession: Succession
) -> int:
    engine, corpus, retired = setting.engine, setting.corpus, succession.documents
    heirs = succession.hand_over(mentions)
    if len(heirs.olds):
        setting = replace(setting, corrections=read_corrections(engine, setting.wikis))
    ground_across(engine, corpus, first, recipe.model, setting.wikis.index(recipe.lang).language)
    seeds, partners = lost_with(setting, retired)
    here = corpus.of_mentions("volume", seeds) == corpus["volume"][-1]
    found = solved(setting, np.union1d(column(mentions, KEY), seeds[here]), partners, retired, heirs)
    if found:
        found[0].add_new(first)
    with engine.transaction():
        if found:
            found[0].change_old()
        revise(setting, seeds[~here], retired=retired)
        growth.commit(int(corpus.documents[-1]), retired)
    growth.tidy()
    return found[1] if found else 0

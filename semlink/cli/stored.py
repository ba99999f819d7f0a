"""What the commands that write out a stored corpus share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from semlink.errors import InputError

if TYPE_CHECKING:
    from semlink.export.corpus import Corpus
    from semlink.home import Home

CorpusOption = Annotated[
    str | None, typer.Option("--corpus", help='By default the home\'s only corpus, or else "default".')
]
WikidataOption = Annotated[
    Path | None, typer.Option("--wikidata", metavar="TABLE", help="A CSV or TSV file with title and Wikidata id.")
]


@contextmanager
def corpus_and_output(
    home: "Home", name: str | None, out: Path | None, wikidata: Path | None, graph: str | None
) -> Iterator[tuple["Corpus", TextIO]]:
    from semlink.cli.display import ShownProgress
    from semlink.cli.output import output
    from semlink.export.corpus import open_corpus
    from semlink.export.wikidata import read_wikidata

    progress = ShownProgress()
    state = [home.path / "home.json", home.embedded_graph, home.inventories, home.models, home.server]
    with output(out, [*state, *filter(None, [wikidata])]) as file:
        if file is None:
            raise InputError("The output would go to the terminal. Name a file with --out, or pipe it on.")
        ids = read_wikidata(home, wikidata, progress) if wikidata else None
        with open_corpus(home, name, wikidata=ids, graph=graph, progress=progress) as corpus:
            yield corpus, file
    progress.note(f'Wrote the corpus "{corpus.name}"{f" to {out}" if out else ""}: documents {len(corpus.keys):,}.')

from pathlib import Path
from typing import Annotated

import typer

from semlink.cli.options import GraphOption, HomeOption
from semlink.cli.stored import CorpusOption, WikidataOption, corpus_and_output


def export(
    corpus: CorpusOption = None,
    out: Annotated[Path | None, typer.Option(help="Write it here. Without it, it goes to a pipe.")] = None,
    form: Annotated[
        str | None,
        typer.Option("--format", help="jsonl, csv, parquet, nif, tac, xml or graphml. By default, as --out ends."),
    ] = None,
    wikidata: WikidataOption = None,
    home: HomeOption = None,
    graph: GraphOption = None,
) -> None:
    """Write a stored corpus and its answers in another format."""
    from semlink.export.exporting import choose_format
    from semlink.home import Home

    write = choose_format(form, out).write
    with corpus_and_output(Home(home), corpus, out, wikidata, graph) as (stored, file):
        write(stored, file)

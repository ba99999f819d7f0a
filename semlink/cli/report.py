from pathlib import Path
from typing import Annotated

import typer

from semlink.cli.options import GraphOption, HomeOption
from semlink.cli.stored import CorpusOption, WikidataOption, corpus_and_output


def report(
    corpus: CorpusOption = None,
    out: Annotated[Path, typer.Option(help="The page's file; - is standard output.")] = Path("semlink-report.html"),
    wikidata: WikidataOption = None,
    home: HomeOption = None,
    graph: GraphOption = None,
) -> None:
    """Write one HTML page with a stored corpus's texts, clusters and evidence. It works offline."""
    from semlink.export.report.page import write_report
    from semlink.home import Home

    with corpus_and_output(Home(home), corpus, out, wikidata, graph) as (stored, file):
        write_report(stored, file)

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from semlink.cli.options import GraphOption, HomeOption, NlpOption, WithoutOption, WorkersOption
from semlink.errors import InputError


def link(
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="INPUT", help="Text files, folders, JSON Lines or CoNLL-U, compressed or not; - is standard input."
        ),
    ] = None,
    corpus: Annotated[str, typer.Option(help="Clusters span the documents of one corpus.")] = "default",
    out: Annotated[Path | None, typer.Option(help="Write JSON Lines here. Without it, they go to a pipe.")] = None,
    variant: Annotated[
        str | None, typer.Option(help="joint (the default), prior (the most frequent concept), or one of the thesis.")
    ] = None,
    nlp: NlpOption = "light",
    model: Annotated[Path | None, typer.Option(help="A model file, in place of a variant.")] = None,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Withhold less probable answers from the output. The graph keeps them.")
    ] = 0,
    without: WithoutOption = None,
    home: HomeOption = None,
    graph: GraphOption = None,
    workers: WorkersOption = None,
) -> None:
    """Link and cluster the mentions of documents, and store the result in the graph."""
    from semlink.cli.display import ShownProgress, console
    from semlink.cli.output import output
    from semlink.cli.summaries import RunSummary
    from semlink.home import Home
    from semlink.linker import linking
    from semlink.model.variants import choose_model
    from semlink.text.documents import STANDARD_INPUT, Document, read_documents

    if not inputs and sys.stdin.isatty():
        raise InputError("There is nothing to link. Name a file or folder, or pipe text in.")
    progress, summary = ShownProgress(), RunSummary(corpus)
    documents = read_documents(inputs or [STANDARD_INPUT], Document, progress)
    editions = choose_model(variant, model, without or ())
    with (
        output(out, inputs or []) as lines,
        linking.link(
            Home(home),
            documents,
            editions,
            nlp=nlp,
            min_confidence=min_confidence,
            corpus=corpus,
            graph=graph,
            workers=workers,
            progress=progress,
        ) as run,
    ):
        for document in run.documents:
            summary.add(document)
            if lines:
                print(json.dumps(document.as_json(), ensure_ascii=False), file=lines)
    if lines is None:
        summary.show(console())
    progress.note(summary.totals(run.unproven))

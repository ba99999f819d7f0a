import json
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated, TextIO

import typer

from semlink.cli.options import GraphOption, HomeOption, WorkersOption
from semlink.errors import InputError

ANALYSERS = ("light",)


def link(
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="INPUT", help="Text files, folders or JSON Lines, compressed or not; - is standard input."
        ),
    ] = None,
    corpus: Annotated[str, typer.Option(help="Clusters span the documents of one corpus.")] = "default",
    out: Annotated[Path | None, typer.Option(help="Write JSON Lines here. Without it, they go to a pipe.")] = None,
    variant: Annotated[
        str | None, typer.Option(help="joint (the default) or prior (the most frequent concept).")
    ] = None,
    nlp: Annotated[str, typer.Option(help="The analyser.")] = ANALYSERS[0],
    model: Annotated[Path | None, typer.Option(help="A model file, in place of a variant.")] = None,
    home: HomeOption = None,
    graph: GraphOption = None,
    workers: WorkersOption = None,
) -> None:
    """Link and cluster the mentions of documents, and store the result in the graph."""
    from semlink.cli.display import ShownProgress, console
    from semlink.cli.summaries import RunSummary
    from semlink.home import Home
    from semlink.linker import linking
    from semlink.model.weights import load_model
    from semlink.text.documents import STANDARD_INPUT, Document, read_documents

    if nlp not in ANALYSERS:
        raise InputError(f'There is no analyser "{nlp}". Choose from: {", ".join(ANALYSERS)}.')
    if not inputs and sys.stdin.isatty():
        raise InputError("There is nothing to link. Name a file or folder, or pipe text in.")
    progress, summary = ShownProgress(), RunSummary(corpus)
    documents = read_documents(inputs or [STANDARD_INPUT], Document, progress)
    weights = load_model(variant, model)
    with (
        _output(out, inputs or []) as lines,
        linking.link(
            Home(home), documents, weights, corpus=corpus, graph=graph, workers=workers, progress=progress
        ) as run,
    ):
        for document in run.documents:
            summary.add(document)
            if lines:
                print(json.dumps(document.as_json(), ensure_ascii=False), file=lines)
    if lines is None:
        summary.show(console())
    progress.note(summary.totals(run.unproven))


def _output(out: Path | None, inputs: list[Path]) -> AbstractContextManager[TextIO | None]:
    """Where the JSON Lines go. A terminal gets none unless asked."""
    from semlink.home import replacing

    if out is None or str(out) in ("-", "/dev/stdout"):
        return nullcontext(None if out is None and sys.stdout.isatty() else sys.stdout)
    if out.is_char_device() or out.is_fifo():  # written to, never replaced
        return out.open("w", encoding="utf-8")
    target = out.resolve()
    if target.is_dir() or not target.parent.is_dir():
        raise InputError(f"--out {out} is a folder, or is in one that does not exist. Name a file in an existing one.")
    if target.exists() and any(target.is_relative_to(path.resolve()) for path in inputs):
        raise InputError(f"--out {out} is among the inputs, and would be overwritten. Choose another file.")
    return replacing(target)

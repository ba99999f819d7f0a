"""The command line. Commands import the pipeline only when they run, which keeps --help quick."""

import errno
import io
import os
import signal
import sys

import typer

from semlink.cli import (
    copy,
    corpus,
    correct,
    demo,
    evaluate,
    explain,
    export,
    ingest,
    link,
    neo4j,
    query,
    related,
    relink,
    report,
    serve,
    status,
    train,
    wikify,
)
from semlink.cli.options import GraphOption, HomeOption
from semlink.errors import FULL_DISK_REMEDY, SemlinkError
from semlink.process import take_over

app = typer.Typer(
    help="Link the names and nouns of any text to a wiki's concepts, and cluster them across documents, in a graph.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback()
def _shared(home: HomeOption = None, graph: GraphOption = None) -> None:
    # Given before the command's name, they reach it as its variables.
    os.environ.update({name: str(value) for name, value in (("SEMLINK_HOME", home), ("SEMLINK_GRAPH", graph)) if value})


for command in (
    demo.demo, ingest.ingest, link.link, relink.relink, explain.explain, query.query, export.export, report.report,
    serve.serve, copy.copy, train.train, evaluate.evaluate, wikify.wikify, related.related, status.status,
):  # fmt: skip
    app.command()(command)
for name, group in (("correct", correct), ("corpus", corpus), ("neo4j", neo4j)):
    app.add_typer(group.app, name=name)


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # unfinished work is undone, as after Ctrl-C
    take_over()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # JSON Lines are UTF-8 in any locale
    try:
        app()
    except SemlinkError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            sys.exit(f"Error: {os.strerror(error.errno)}. {FULL_DISK_REMEDY}")
        sys.exit(f"Error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}.")

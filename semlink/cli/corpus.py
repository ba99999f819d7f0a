from typing import Annotated

import typer

from semlink.cli.options import CorpusOption, GraphOption, HomeOption, ListFormat, ListFormatOption, WorkersOption
from semlink.errors import InputError

app = typer.Typer(help="List and remove corpora and their documents.", no_args_is_help=True, rich_markup_mode=None)


@app.command("list")
def list_corpora(form: ListFormatOption = ListFormat.TABLE, home: HomeOption = None, graph: GraphOption = None) -> None:
    """Show the corpora. A document is outdated if it was linked before the last ingest."""
    from semlink.cli.libraries import library, show_rows

    show_rows(library(home, graph).corpora(), ("corpus", "documents", "outdated"), form)


@app.command()
def documents(
    corpus: CorpusOption = "default",
    form: ListFormatOption = ListFormat.TABLE,
    home: HomeOption = None,
    graph: GraphOption = None,
) -> None:
    """Show a corpus's documents."""
    from semlink.cli.libraries import library, show_rows

    show_rows(library(home, graph).documents(corpus), ("id", "outdated"), form)


@app.command()
def cluster(
    ids: Annotated[list[str], typer.Argument(metavar="ID")],
    form: ListFormatOption = ListFormat.TABLE,
    home: HomeOption = None,
    graph: GraphOption = None,
) -> None:
    """Show what has become of cluster ids. One that was merged leads to the cluster that took it in."""
    from semlink.cli.libraries import library, show_rows

    show_rows(library(home, graph).clusters(ids), ("given", "id", "corpus", "label", "nil"), form)


@app.command()
def remove(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="DOCUMENT", help="Ids, or the paths of text files.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="The whole corpus, with its mentions' corrections.")
    ] = False,
    corpus: CorpusOption = "default",
    home: HomeOption = None,
    graph: GraphOption = None,
    workers: WorkersOption = None,
) -> None:
    """Remove documents from the graph, and solve again what was tied to them."""
    from semlink.cli.libraries import library

    if bool(ids) == everything:
        raise InputError("Name the documents to remove, or give --all for the whole corpus, but not both.")
    stored = library(home, graph, workers)
    stored.progress.note(f'Corpus "{corpus}": removed documents {stored.remove(corpus, ids or None):,}.')


@app.command()
def drop_evidence(corpus: CorpusOption = "default", home: HomeOption = None, graph: GraphOption = None) -> None:
    """Free the space of the mentions' feature values. `semlink explain` then computes them again."""
    from semlink.cli.libraries import library

    library(home, graph).drop_evidence(corpus)

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from semlink.cli.options import CorpusOption, GraphOption, HomeOption, ListFormat, ListFormatOption

if TYPE_CHECKING:
    from semlink.linker.corrections.applying import Outcome

app = typer.Typer(
    help="Overrule the model. A TARGET is a mention, as DOCUMENT:START or DOCUMENT:START-END, or a cluster's id.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Target = Annotated[str, typer.Argument(metavar="TARGET")]
Concept = Annotated[str, typer.Argument(metavar="CONCEPT", help="Its title, or with --id its id in your table.")]
ById = Annotated[bool, typer.Option("--id", help="CONCEPT is an id of your own table.")]


@app.command()
def link(
    target: Target,
    concept: Concept,
    by_id: ById = False,
    corpus: CorpusOption = "default",
    home: HomeOption = None,
    graph: GraphOption = None,
) -> None:
    """This mention or cluster is that concept."""
    _correct(home, graph, "link", corpus, target, **{"concept_id" if by_id else "concept": concept})


@app.command()
def nil(target: Target, corpus: CorpusOption = "default", home: HomeOption = None, graph: GraphOption = None) -> None:
    """This mention or cluster is no concept of the inventory."""
    _correct(home, graph, "nil", corpus, target)


@app.command()
def never(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    concept: Concept,
    by_id: ById = False,
    home: HomeOption = None,
    graph: GraphOption = None,
) -> None:
    """This name never means that concept, in any corpus."""
    _correct(home, graph, "never", "", name=name, **{"concept_id" if by_id else "concept": concept})


@app.command()
def same(
    target: Target, other: Target, corpus: CorpusOption = "default", home: HomeOption = None, graph: GraphOption = None
) -> None:
    """These two denote the same."""
    _correct(home, graph, "same", corpus, target, other)


@app.command()
def different(
    target: Target, other: Target, corpus: CorpusOption = "default", home: HomeOption = None, graph: GraphOption = None
) -> None:
    """These two differ."""
    _correct(home, graph, "different", corpus, target, other)


@app.command()
def new(
    target: Target,
    title: Annotated[str, typer.Argument(metavar="TITLE")],
    corpus: CorpusOption = "default",
    home: HomeOption = None,
    graph: GraphOption = None,
) -> None:
    """This cluster is a new concept with this title, linkable from now on."""
    _correct(home, graph, "new", corpus, target, concept=title)


@app.command()
def undo(
    numbers: Annotated[list[int], typer.Argument(metavar="NUMBER")], home: HomeOption = None, graph: GraphOption = None
) -> None:
    """Take corrections back."""
    from semlink.cli.libraries import library
    from semlink.linker.corrections import applying

    _show("Undid correction", applying.undo(library(home, graph), numbers))


@app.command("list")
def list_corrections(
    form: ListFormatOption = ListFormat.TABLE, home: HomeOption = None, graph: GraphOption = None
) -> None:
    """Show all corrections. One is not active once its mentions have gone."""
    from semlink.cli.libraries import library, show_rows
    from semlink.linker.corrections.exporting import exported

    show_rows(exported(library(home, graph)), ("number", "kind", "corpus", "summary", "active"), form)


@app.command()
def export(
    out: Annotated[Path | None, typer.Option(help="By default, standard output.")] = None,
    training: Annotated[bool, typer.Option("--training", help="Write labelled documents for `semlink train`.")] = False,
    home: HomeOption = None,
    graph: GraphOption = None,
) -> None:
    """Write the active corrections as JSON Lines."""
    from semlink.cli.libraries import library
    from semlink.cli.output import output
    from semlink.linker.corrections.exporting import exported, labelled_documents

    stored = library(home, graph)
    with output(out or Path("-"), []) as file:
        for line in labelled_documents(stored) if training else (one for one in exported(stored) if one.pop("active")):
            print(json.dumps(line, ensure_ascii=False), file=file)


@app.command("import")
def import_corrections(
    file: Annotated[Path, typer.Argument(metavar="FILE")], home: HomeOption = None, graph: GraphOption = None
) -> None:
    """Make the corrections of a file, as `export` writes it: all of them, or none."""
    from semlink.cli.libraries import library
    from semlink.linker.corrections import applying
    from semlink.linker.corrections.requests import read_requests

    _show("Correction", applying.correct(library(home, graph), read_requests(file)))


def _correct(home: Path | None, graph: str | None, kind: str, corpus: str, *targets: str, **fields: str) -> None:
    from semlink.cli.libraries import library
    from semlink.linker.corrections import applying
    from semlink.linker.corrections.requests import request, target

    sides = {side: [target(written)] for side, written in zip(("mentions", "others"), targets, strict=False)}
    stated = request(f"correct {kind}", kind=kind, corpus=corpus, **sides, **fields)
    _show("Correction", applying.correct(library(home, graph), [("", stated)]))


def _show(what: str, outcomes: "list[Outcome]") -> None:
    from semlink.cli.display import printable

    lines = [printable(f"{what} {outcome.number}: {outcome.summary}.") for outcome in outcomes]
    print("\n".join(lines), f"Mentions that changed: {sum(outcome.changed for outcome in outcomes):,}.")

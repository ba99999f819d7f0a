import json
from enum import StrEnum
from typing import Annotated

import typer

from semlink.cli.options import CorpusOption, GraphOption, HomeOption


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"


def explain(
    target: Annotated[
        str, typer.Argument(metavar="TARGET", help="A mention, as DOCUMENT:START or DOCUMENT:START-END.")
    ],
    corpus: CorpusOption = "default",
    form: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TABLE,
    whole: Annotated[
        bool, typer.Option("--all", help="Show every label's parts in the tables, however small.")
    ] = False,
    home: HomeOption = None,
    graph: GraphOption = None,
) -> None:
    """Show why a stored mention got its answer: its labels, their scores' parts, its ties, and what was pruned."""
    from semlink.cli.display import console, printable, table
    from semlink.cli.libraries import library
    from semlink.linker.explaining.composing import explain_stored, place_of
    from semlink.linker.explaining.tables import headline, tables

    place = place_of(target)
    with library(home, graph).open(write=False) as store:
        explained = explain_stored(store, corpus, place)
    if form is Format.JSON:
        print(json.dumps(explained.as_json(), ensure_ascii=False))
        return
    print(*map(printable, headline(explained)), "", sep="\n")
    for title, columns, rows in tables(explained, whole=whole):
        console().print(table(columns, rows, printable(title)))

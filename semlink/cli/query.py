import base64
import json
import sys
from enum import StrEnum
from typing import Annotated

import typer

from semlink.cli.options import GraphOption, HomeOption
from semlink.cli.parameters import ParametersArgument, read_parameters


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSONL = "jsonl"


def query(
    asked: Annotated[
        str | None,
        typer.Argument(metavar="QUERY", help="Cypher, or a saved query's name. Without it, they are listed."),
    ] = None,
    parameters: ParametersArgument = None,
    form: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TABLE,
    show: Annotated[
        bool, typer.Option("--show", help="Print a saved query with its values, to paste into Neo4j Browser.")
    ] = False,
    write: Annotated[bool, typer.Option("--write", help="Allow the query to change the graph.")] = False,
    home: HomeOption = None,
    graph: GraphOption = None,
) -> None:
    """Run Cypher or a saved query on the home's graph, read-only unless --write is given."""
    from semlink.cli.display import ShownProgress, console, table
    from semlink.export.characters import csv_writer
    from semlink.home import Home
    from semlink.linker import querying

    if asked is None:
        _list_saved()
        return
    values = read_parameters(parameters, typed=not querying.is_name(asked))
    if show:
        print(querying.saved_query(asked).written_out(values))
        return
    with querying.query(Home(home), asked, values, write=write, graph=graph, progress=ShownProgress()) as found:
        columns, rows = found
        if form is Format.JSONL:
            for row in rows:
                print(_json(dict(zip(columns, row, strict=True))))
        elif columns and form is Format.CSV:
            write_row = csv_writer(sys.stdout, columns)
            for row in rows:
                write_row(None if value is None else _cell(value) for value in row)
        elif columns:
            console().print(table(columns, (list(map(_cell, row)) for row in rows)))


def _list_saved() -> None:
    from semlink.linker.querying import SAVED, saved_query

    for saved in map(saved_query, SAVED):
        print(f"{saved.name}: {saved.summary}")
        for parameter in saved.parameters:
            written = f"{parameter.name}={'…' if parameter.default is None else json.dumps(parameter.default)}"
            print(f"    {written:<12}  {parameter.meaning}")


def _cell(value: object) -> object:
    plain = value if isinstance(value, list | dict | str | int | float | None) else _unusual(value)
    return plain if isinstance(plain, str | int | float) else _json(plain)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=_unusual)


def _unusual(value: object) -> object:
    from decimal import Decimal

    if isinstance(value, Decimal):  # how the embedded engine returns a sum
        return int(value) if value == value.to_integral_value() else float(value)
    return base64.b64encode(value).decode() if isinstance(value, bytes | bytearray) else str(value)

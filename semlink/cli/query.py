import base64
import json
from enum import StrEnum
from typing import Annotated

import typer

from semlink.cli.options import GraphOption, HomeOption


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"


def query(
    cypher: Annotated[str, typer.Argument(metavar="CYPHER")],
    form: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TABLE,
    write: Annotated[bool, typer.Option("--write", help="Allow the query to change the graph.")] = False,
    home: HomeOption = None,
    graph: GraphOption = None,
) -> None:
    """Run Cypher on the home's graph, read-only unless --write is given."""
    from semlink.cli.display import ShownProgress, console, table
    from semlink.home import Home
    from semlink.linker import querying

    with querying.query(Home(home), cypher, write=write, graph=graph, progress=ShownProgress()) as (columns, rows):
        if form is Format.JSONL:
            for row in rows:
                print(_json(dict(zip(columns, row, strict=True))))
        elif columns:
            cells = ([cell if isinstance(cell, str | int | float) else _json(cell) for cell in row] for row in rows)
            console().print(table(columns, cells))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=_unusual)


def _unusual(value: object) -> object:
    from decimal import Decimal

    if isinstance(value, Decimal):  # how the embedded engine returns a sum
        return int(value) if value == value.to_integral_value() else float(value)
    return base64.b64encode(value).decode() if isinstance(value, bytes | bytearray) else str(value)

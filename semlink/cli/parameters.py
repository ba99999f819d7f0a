"""A query's parameters, as the command line gives them."""

import json
import re
from typing import Annotated, Any

import typer

from semlink.errors import InputError

ParametersArgument = Annotated[list[str] | None, typer.Argument(metavar="NAME=VALUE", help="The query's parameters.")]

_NOT_TEXT = re.compile(r"true|false|-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?")


def read_parameters(written: list[str] | None, *, typed: bool = False) -> dict[str, Any]:
    """With `typed`, a number, true and false are text only in double quotes."""
    parameters = {}
    for pair in written or ():
        name, equals, value = pair.partition("=")
        if not equals or not name.isidentifier() or name in parameters:
            raise InputError(
                f'"{pair}" is not NAME=VALUE, or repeats a name. Put quotes around Cypher, and a value with spaces.'
            )
        if value != value.encode(errors="replace").decode():
            raise InputError(f"The value of {name} is not UTF-8. Check the terminal's encoding.")
        parameters[name] = _parsed(value) if typed else value
    return parameters


def _parsed(value: str) -> Any:
    if _NOT_TEXT.fullmatch(value):
        return json.loads(value)
    return value[1:-1] if _NOT_TEXT.fullmatch(value[1:-1]) and value[0] == value[-1] == '"' else value

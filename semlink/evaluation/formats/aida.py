"""AIDA TSV: a token a line, and for those of a mention B or I, the mention, its title and perhaps its address."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from semlink.errors import InputError
from semlink.evaluation.formats.sheets import Label, Sheet, page_title, read_rows

DOCUMENT_START = "-DOCSTART-"
_NIL = "--NME--"
_UNTABBED = re.compile(r'"?(.+?)"?([ ;,])B\2"?\1')  # a token, B, and a mention that starts with the token
_ESCAPES = re.compile(r"(\\u[0-9a-fA-F]{4})+")


def read_aida(path: Path) -> Iterator[Sheet]:
    rows = read_rows(path)
    starts = [at for at, row in enumerate(rows) if row and row[0].startswith(DOCUMENT_START)]
    if any(rows[: min(starts, default=len(rows))]):
        raise InputError(f"{path} has text before its first {DOCUMENT_START} line. Remove it.")
    for number, (start, end) in enumerate(pairwise([*starts, len(rows)]), 1):
        name = " ".join(rows[start]).removeprefix(DOCUMENT_START).strip().removeprefix("(").removesuffix(")")
        yield Sheet(f"{path}, line {start + 1}", name or str(number), *_joined(rows[start + 1 : end], path, start + 2))


def _joined(rows: list[list[str]], path: Path, first_line: int) -> tuple[str, list[Label]]:
    """The file keeps no spacing: a space goes between tokens, and a line end between sentences."""
    pieces: list[str] = []
    labels: list[Label] = []
    length, gap = 0, ""
    for line, row in enumerate(rows, first_line):
        if not row:
            gap = gap and "\n"
            continue
        token, tag = [*row, "O"][:2]
        end = length + len(gap) + len(token)
        if tag == "B":
            labels.append(Label(end - len(token), end, _concepts(row[3:5])))
        elif tag == "I" and labels and labels[-1].end == length:
            labels[-1].end = end
        elif tag != "O" or _UNTABBED.match(token):
            raise InputError(
                f"{path}, line {line}: expected a token alone, or followed by a tab and B, or I after a B. "
                "Separate the columns with tabs: token, B or I, mention, title."
            )
        pieces += gap, token
        length, gap = end, " "
    return "".join(pieces), labels


def _concepts(cells: list[str]) -> list[str]:
    name, address = [*cells, "", ""][:2]
    if name == _NIL:
        return []
    # The name is YAGO's, and can differ from the page's title.
    title = page_title(address) or _ESCAPES.sub(lambda run: json.loads(f'"{run[0]}"'), name).replace("_", " ")
    return [title] if title else []

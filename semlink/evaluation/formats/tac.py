"""TAC's tables, gold and system alike. Their end offsets are inclusive.

Until 2014:  query, id, …                                   with the spans in an XML file of queries
From 2015:   run, query, mention, document:start-end, id, …
neleval's:   document, start, end, id, score, type, …
"""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from semlink.errors import InputError
from semlink.evaluation.formats.sheets import Label, Sheet, read_rows
from semlink.progress import Progress
from semlink.text.files import plain_suffix
from semlink.text.queries import NIL_ID, read_queries
from semlink.text.standoff import Texts, offset, plain_name

_SPAN = re.compile(r"(.+):(\d{1,12})-(\d{1,12})")
_HEADER = re.compile(r"#.*|(query|doc(ument)?|(system.)?run).?id", re.IGNORECASE)

Span = tuple[str, int, int, str | None]  # document, start, exclusive end, and the mention's text


def read_tac(path: Path, queries: Path | None, texts: Path | None, progress: Progress) -> Iterator[Sheet]:
    source = Texts(texts) if texts else None
    asked: dict[str, Span] | None = None
    sheets: dict[str, Sheet] = {}
    for line, row in enumerate(read_rows(path), 1):
        if row and row[0].startswith('"'):  # as R and spreadsheets write tables
            row = next(csv.reader(["\t".join(row)], delimiter="\t"))
        if not row or _HEADER.fullmatch(row[0]):
            continue
        place = f"{path}, line {line}"
        span: Span
        if len(row) > 4 and (found := _SPAN.fullmatch(row[3])):
            span, answer = (found[1], int(found[2]), int(found[3]) + 1, row[2]), row[4]
        elif len(row) > 2 and row[1].isdecimal() and row[2].isdecimal():
            span = row[0], offset(row[1], "the start", place), offset(row[2], "the end", place) + 1, None
            answer = _best(row[3:], place)
        elif len(row) > 1:
            asked = asked or _read_queries(path, queries, source, progress)
            if row[0] not in asked:
                raise InputError(
                    f'{place}: "{row[0]}" is not a query of {queries}. Name the right file with --queries.'
                )
            span, answer = asked[row[0]], row[1]
        else:
            raise InputError(f"{place} has one column. Separate the columns with tabs.")
        document, start, end, written = span
        if document not in sheets:
            sheets[document] = Sheet(place, document, source.read(document, place) if source else None)
        nil = NIL_ID.fullmatch(answer)
        cluster = answer if nil and nil[1] else None
        sheets[document].labels.append(Label(start, end, [] if nil else [answer], cluster, written))
    yield from sheets.values()


def queries_beside(table: Path, *, lone: bool = True) -> Path | None:
    """The XML file of the table's name, or else with `lone` the only one in its folder."""
    files = sorted(file for file in table.parent.glob("*") if plain_suffix(file) == ".xml")
    namesakes = [file for file in files if Path(plain_name(file)).stem == Path(plain_name(table)).stem]
    return next(iter(namesakes), files[0] if lone and len(files) == 1 else None)


def _best(cells: list[str], place: str) -> str:
    """A row may rank several answers, each as id, score and type."""
    if len(cells) < 5:
        return next(iter(cells), "")
    try:
        return max(zip(cells[::3], cells[1::3], strict=False), key=lambda answer: float(answer[1]))[0]
    except ValueError:
        raise InputError(f"{place}: a score is not a number. After the offsets, write id, score and type.") from None


def _read_queries(table: Path, path: Path | None, source: Texts | None, progress: Progress) -> dict[str, Span]:
    if path is None:
        raise InputError(f"{table} answers TAC queries, and their XML file is not beside it. Name it with --queries.")
    spans: dict[str, Span] = {}
    unplaced = 0
    for number, query in enumerate(read_queries(path, source)):
        start, end = query.span or (number, number + 1)  # enough to pair the rows of two tables
        unplaced += query.span is None
        spans[query.id] = query.document, start, end, query.name or None
    if unplaced:
        progress.note(
            f"{path}: {unplaced:,} queries have no offsets. Without --texts, only TAC tables can answer them."
        )
    return spans

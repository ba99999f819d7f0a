"""Keeping users' text as text in the formats that could take it for something else."""

import csv
import re
from collections.abc import Callable, Iterable
from typing import TextIO
from xml.etree import ElementTree

# XML 1.0 has no way to write most of these, and terminals obey them.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@－＝＋＠]")

XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def without_controls(text: str) -> str:
    """One character for one, so that offsets hold."""
    return _CONTROL.sub("\ufffd", text)


def csv_writer(file: TextIO, columns: Iterable[str]) -> Callable[[Iterable[object]], None]:
    """Writes the header, and returns what writes a row. A spreadsheet takes a cell that starts with ' for text."""
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)

    def inert(text: str) -> str:
        return "'" * bool(_FORMULA.match(text)) + without_controls(text)

    def write(row: Iterable[object]) -> None:
        writer.writerow([inert(cell) if isinstance(cell, str) else cell for cell in row])

    write(columns)
    return write


def xml_line(element: ElementTree.Element) -> str:
    """A parser would turn a bare carriage return into a line feed, and shift the offsets."""
    return without_controls(ElementTree.tostring(element, encoding="unicode")).replace("\r", "&#13;") + "\n"

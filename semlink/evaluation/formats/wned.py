"""WNED XML: stand-off labels for the files of the folder RawText beside it."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from semlink.errors import InputError
from semlink.evaluation.formats.sheets import Label, Sheet
from semlink.text.standoff import Texts, offset, read_xml

RAW_TEXT = "RawText"


def read_wned(path: Path, texts: Path | None) -> Iterator[Sheet]:
    root = read_xml(path)
    if root.find("query") is not None:
        raise InputError(f"{path} holds TAC queries, which have no labels. Name the .tab file that answers them.")
    if root.find("document") is None:
        raise InputError(f"{path} has no <document> elements, so it is not WNED XML. Name a file of gold labels.")
    beside = path.parent / RAW_TEXT
    folder = beside if beside.is_dir() else texts
    source = Texts(folder) if folder else None
    sheets: dict[str, Sheet] = {}
    for number, document in enumerate(root.iterfind("document"), 1):
        if not (name := document.get("docName")):
            raise InputError(f"{path}, document {number} has no docName. Give it the name of its text file.")
        place = f'{path}, document "{name}"'
        if name not in sheets:  # WNED-WIKI lists one document twice
            sheets[name] = Sheet(place, name, source.read(name, str(path)) if source else None)
        sheets[name].labels += [
            _label(annotation, f"{place}, annotation {at}")
            for at, annotation in enumerate(document.iterfind("annotation"), 1)
        ]
    yield from sheets.values()


def _label(annotation: Element, place: str) -> Label:
    start, length = (offset(annotation.findtext(name), f"<{name}>", place) for name in ("offset", "length"))
    title = annotation.findtext("wikiName", "").strip()
    return Label(start, start + length, [] if title in ("", "NIL") else [title], None, annotation.findtext("mention"))

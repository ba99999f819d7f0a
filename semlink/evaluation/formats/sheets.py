"""What the formats share: labels as a file states them, and the ways to titles, texts and XML."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from semlink.errors import InputError
from semlink.text.files import COMPRESSION_SUFFIXES, open_text

MAX_FILE_CHARACTERS = 500_000_000

_PAGE = re.compile(
    r"https?://(?:[\w-]+\.)*(?:wikipedia\.org/wiki|dbpedia\.org/(?:resource|page)|wikidata\.org/(?:entity|wiki))/([^#]+)"
)
_TEXT_SUFFIXES = re.compile(r"(\.(nw|df))?\.(txt|xml|sgm|sgml)$", re.IGNORECASE)


@dataclass
class Label:
    start: int
    end: int
    concepts: list[str]  # none for a NIL
    cluster: str | None = None
    written: str | None = None  # the mention's text, where the file repeats it


@dataclass
class Sheet:
    """One document's labels, not yet checked against its text."""

    place: str
    id: str
    text: str | None
    labels: list[Label] = field(default_factory=list)
    lang: str | None = None


class Texts:
    """A folder of source texts, each named after its document."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise InputError(f"The folder of source texts {folder} does not exist. Check the path.")
        self.folder = folder
        # macOS decomposes the letters of file names.
        files = {unicodedata.normalize("NFC", plain_name(file)): file for file in sorted(folder.rglob("*"))}
        self._files = {_TEXT_SUFFIXES.sub("", name): file for name, file in files.items() if file.is_file()} | files

    def read(self, document: str, place: str) -> str:
        if not (file := self._files.get(unicodedata.normalize("NFC", document))):
            raise InputError(f'{place}: {self.folder} has no text for the document "{document}". Add that file.')
        return read_whole(file)


def plain_name(path: Path) -> str:
    """`a.tab` for `a.tab.gz`."""
    return path.stem if path.suffix.lower() in COMPRESSION_SUFFIXES else path.name


def read_whole(path: Path) -> str:
    with open_text(path) as file:
        text = file.read(MAX_FILE_CHARACTERS + 1)
    if len(text) > MAX_FILE_CHARACTERS:
        raise InputError(f"{path} is over the limit of {MAX_FILE_CHARACTERS:,} characters. Split it.")
    return text


def read_rows(path: Path) -> list[list[str]]:
    """The cells of each line, up to the last one that is filled. These formats have no quoting."""
    lines = re.split(r"\r\n?|\n", read_whole(path))
    return [[cell.strip() for cell in line.rstrip().split("\t")] if line.strip() else [] for line in lines]


def read_xml(path: Path) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(read_whole(path).lstrip())
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not well-formed XML ({error}). Correct it there.") from None


def offset(written: object, name: str, place: str) -> int:
    digits = "" if written is None else str(written).strip()
    if not re.fullmatch(r"\d{1,12}", digits):
        raise InputError(f'{place}: {name} is "{digits}". It must be a whole number of characters.')
    return int(digits)


def page_title(address: str) -> str | None:
    """The title or id in an address of Wikipedia, DBpedia or Wikidata. A section stands for its page."""
    found = _PAGE.search(address)
    return unquote(found[1]).replace("_", " ").strip() if found else None

"""Text files, folders, JSON Lines, CoNLL-U and standard input, as documents."""

import hashlib
import json
import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Generic, Self, TextIO, TypeVar, cast

from pydantic import BaseModel, ConfigDict, Field, InstanceOf, StrictInt, StrictStr, ValidationError, model_validator

from semlink.errors import InputError
from semlink.progress import SILENT, Progress
from semlink.text.files import open_text, plain_suffix
from semlink.text.syntax import Syntax
from semlink.text.treebanks import CONLLU_START, Draft, read_treebank

MAX_DOCUMENT_CHARACTERS = 10_000_000
MAX_LINE_CHARACTERS = 100_000_000
MAX_MENTION_CHARACTERS = 2_000
MAX_GIVEN_MENTIONS = 1_000_000
MAX_GIVEN_CANDIDATES = 1_000
MAX_ID_CHARACTERS = 2_000
STANDARD_INPUT = Path("-")

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_TEXT_SUFFIXES = (".txt", ".text", ".md", "")
_CONLLU_SUFFIX = ".conllu"
_KNOWN_SUFFIXES = (*_JSON_SUFFIXES, *_TEXT_SUFFIXES, _CONLLU_SUFFIX)
_JSON_START = re.compile(r'\s*\{\s*"')


class GivenMention(BaseModel):
    """Has no field for gold labels, so that linking cannot see them."""

    start: int
    end: int
    candidates: list[str] | None = Field(default=None, max_length=MAX_GIVEN_CANDIDATES)


Mention = TypeVar("Mention", bound=GivenMention)


class DocumentOf(BaseModel, Generic[Mention]):
    model_config = ConfigDict(extra="allow")  # a line's other keys are the document's properties

    id: StrictStr | StrictInt | None = None
    lang: str | None = None
    text: str = Field(max_length=MAX_DOCUMENT_CHARACTERS)
    mentions: list[Mention] | None = Field(default=None, max_length=MAX_GIVEN_MENTIONS)

    @property
    def name(self) -> str:
        return str(self.id)

    @property
    def properties(self) -> str:
        """As JSON."""
        return json.dumps(self.model_extra, ensure_ascii=False, sort_keys=True)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.name) > MAX_ID_CHARACTERS:
            raise ValueError(f"the id has {len(self.name):,} characters, and the limit is {MAX_ID_CHARACTERS:,}")
        for number, mention in enumerate(self.mentions or (), 1):
            where = f"mention {number} (start {mention.start}, end {mention.end})"
            if not 0 <= mention.start < mention.end <= len(self.text):
                raise ValueError(
                    f"{where} is empty or outside its text of {len(self.text)} characters. "
                    "Offsets count code points from 0, and end is exclusive"
                )
            if mention.end - mention.start > MAX_MENTION_CHARACTERS:
                raise ValueError(f"{where} is longer than the limit of {MAX_MENTION_CHARACTERS:,} characters")
        return self


class Document(DocumentOf[GivenMention]):
    pass


class ParsedDocument(Document):
    syntax: InstanceOf[Syntax]


Read = TypeVar("Read", bound=DocumentOf)  # type: ignore[type-arg]


def read_documents(inputs: Sequence[Path], kind: type[Read], progress: Progress = SILENT) -> Iterator[Read]:
    """The documents of all inputs, in order, each with an id of its own."""
    return identified(found for path in _files(inputs, progress) for found in _read_input(path, kind))


def identified(placed: Iterable[tuple[str, Read]]) -> Iterator[Read]:
    """From documents with their places for messages. One without an id gets a hash of its text."""
    places: dict[str, str] = {}
    repeats: Counter[str] = Counter()
    for place, document in placed:
        if document.id is None:
            digest = hashlib.sha256(document.text.encode()).hexdigest()[:16]
            repeats[digest] += 1
            document.id = digest if repeats[digest] == 1 else f"{digest}-{repeats[digest]}"
        if document.name in places:
            raise InputError(
                f'{place}: the id "{document.name}" was already used at {places[document.name]}. '
                "Give each document its own id, and each file once."
            )
        places[document.name] = place
        yield document


def checked_document(place: str, /, **fields: object) -> Document:
    try:
        return Document.model_validate(fields)
    except ValidationError as error:
        raise InputError(f"{place}: {_problem(error)}") from None


def _files(inputs: Iterable[Path], progress: Progress) -> Iterator[Path]:
    for path in inputs:
        if path == STANDARD_INPUT or not path.is_dir():
            yield path
            continue
        visible = [
            file
            for file in sorted(path.rglob("*"))
            if file.is_file() and not any(part.startswith(".") for part in file.relative_to(path).parts)
        ]
        others = [file for file in visible if plain_suffix(file) not in _KNOWN_SUFFIXES]
        if len(others) == len(visible):
            raise InputError(
                f"The folder {path} holds no .txt, .md, .jsonl or .conllu file. Name other text files one by one."
            )
        if others:
            progress.note(f"Passed over {len(others):,} files in {path} that are not text, such as {others[0].name}.")
        yield from sorted(set(visible) - set(others))


def _read_input(path: Path, kind: type[Read]) -> Iterator[tuple[str, Read]]:
    if path != STANDARD_INPUT and not path.is_fifo():
        yield from _read_file(path, kind, str(path), str(path.resolve()))
        return
    # A pipe can be read only once, and the encoding must be known first.
    with NamedTemporaryFile() as copy, sys.stdin.buffer if path == STANDARD_INPUT else path.open("rb") as pipe:
        shutil.copyfileobj(pipe, copy)
        copy.flush()
        yield from _read_file(Path(copy.name), kind, "standard input" if path == STANDARD_INPUT else str(path), None)


def _read_file(path: Path, kind: type[Read], name: str, text_id: str | None) -> Iterator[tuple[str, Read]]:
    suffix = plain_suffix(path)
    conllu = suffix == _CONLLU_SUFFIX
    if not conllu and suffix not in _JSON_SUFFIXES:
        with open_text(path, name) as file:
            text = file.read(MAX_DOCUMENT_CHARACTERS + 1)
        conllu = suffix != ".txt" and bool(CONLLU_START.match(text))
        if not conllu and (suffix == ".txt" or not _JSON_START.match(text)):
            if len(text) > MAX_DOCUMENT_CHARACTERS:
                raise InputError(f"{name} is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters. Split it.")
            yield name, kind(id=text_id, text=text)
            return
    with open_text(path, name) as file:
        lines = numbered_lines(file, name)
        yield from _read_conllu(lines, kind, name, text_id) if conllu else _read_json(lines, kind)


def numbered_lines(file: TextIO, name: str) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(iter(partial(file.readline, MAX_LINE_CHARACTERS), ""), 1):
        place = f"{name}, line {number}"
        if len(line) == MAX_LINE_CHARACTERS:
            raise InputError(f"{place} is over the limit of {MAX_LINE_CHARACTERS:,} characters. Split it.")
        yield place, line


def _read_json(lines: Iterable[tuple[str, str]], kind: type[Read]) -> Iterator[tuple[str, Read]]:
    for place, line in lines:
        if line.strip():
            try:
                yield place, kind.model_validate_json(line.lstrip("\ufeff"))
            except ValidationError as error:
                raise InputError(f"{place}: {_problem(error)}") from None


def _read_conllu(
    lines: Iterable[tuple[str, str]], kind: type[Read], name: str, text_id: str | None
) -> Iterator[tuple[str, Read]]:
    if kind is not Document:
        raise InputError(f"{name} is CoNLL-U, which has no labels of concepts. Give labelled JSON Lines.")
    for draft in read_treebank(lines, Draft(name, text_id), MAX_DOCUMENT_CHARACTERS):
        try:
            yield draft.place, cast(Read, ParsedDocument(id=draft.id, text=draft.text, syntax=draft.syntax))
        except ValidationError as error:
            raise InputError(f"{draft.place}: {_problem(error)}") from None


def _problem(error: ValidationError) -> str:
    first = error.errors()[0]
    message = first["msg"].removeprefix("Value error, ").replace(" at line 1 column", " at column")
    if first["type"] == "value_error":
        return f"{message}."
    field = ".".join(str(part) for part in first["loc"])
    remedy = 'Write one JSON object a line, such as {"id": "a", "text": "…"}.'
    return f"{field}: {message}. {remedy}" if field else f"{message}. {remedy}"

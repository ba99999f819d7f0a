"""CoNLL-U files, as texts with their syntax."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_dict_value, parse_id_value, parse_int_value, parse_pair_value

from semlink.errors import InputError
from semlink.text.syntax import Syntax
from semlink.text.trees import Parse, Span, Word, bottom_up, columns, is_name, joined

# Comments, then a first word of ten columns.
CONLLU_START = re.compile(
    r"(?:[\s\ufeff]|#[^\r\n]*+)*+1(?:-\d+)?(?:\t[^\t\r\n]*+){5}\t[\d_]+(?:\t[^\t\r\n]*+){3}(?!\t)"
)

_SPACE = re.compile(r"\s")
_ESCAPES = {"s": " ", "t": "\t", "r": "\r", "n": "\n", "p": "|", "\\": "\\"}
_PARSE_IT = "Parse the file first, or give its plain text."


@dataclass
class Draft:
    """A document, as its sentences are read."""

    place: str
    id: str | None
    texts: list[str] = field(default_factory=list)
    parts: list[Syntax] = field(default_factory=list)
    length: int = 0

    @property
    def text(self) -> str:
        return "".join(self.texts)

    @property
    def syntax(self) -> Syntax:
        return joined(self.parts)


@dataclass(frozen=True)
class _Row:
    place: str
    first: int
    last: int  # greater than `first` in a multi-word token
    form: str
    lemma: str
    tag: str
    head: int | None
    relation: str
    misc: dict[str, str]


def read_treebank(lines: Iterable[tuple[str, str]], first: Draft, limit: int) -> Iterator[Draft]:
    """From lines with their places. `first` takes what precedes any `# newdoc`. `limit` is for each document."""
    document, opened = first, False
    text, paragraph = None, False
    for place, entry in _entries(lines, limit):
        if isinstance(entry, list):
            _add(document, entry, text, "\n\n" if paragraph else " ")
            text, paragraph = None, False
            if document.length > limit:
                raise InputError(
                    f"{place}: the document is over the limit of {limit:,} characters. Add # newdoc lines."
                )
            continue
        key, value = parse_pair_value(entry)
        if key in ("newdoc", "newdoc id", "newdoc_id"):
            if opened or document.parts:
                yield document
                document = Draft(place, None)
            document.place, document.id, opened = place, value or document.id, True
        elif key in ("newpar", "newpar id", "newpar_id"):
            paragraph = True
        elif key == "text":
            text = value
    yield document


def _entries(lines: Iterable[tuple[str, str]], limit: int) -> Iterator[tuple[str, str | list[_Row]]]:
    """Comments, and the rows of each sentence."""
    rows: list[_Row] = []
    size = 0
    for place, line in lines:
        line = line.lstrip("\ufeff").strip(" \r\n")
        if line.strip() and not line.startswith("#"):
            if row := _row(place, line):
                rows.append(row)
                size += len(row.form) if row.first == row.last else 1
            if size > limit:
                raise InputError(f"{place}: the sentence is over the limit of {limit:,} characters. Split it.")
        elif line.startswith("#"):
            yield place, line[1:]
        elif rows:
            yield rows[0].place, rows
            rows, size = [], 0
    if rows:
        yield rows[0].place, rows


def _row(place: str, line: str) -> _Row | None:
    """None for an empty node, which is in no text and no basic tree."""
    cells = line.split("\t")
    if len(cells) != len(DEFAULT_FIELDS):
        raise InputError(f"{place}: CoNLL-U has 10 columns between tabs, and this has {len(cells)}. Write _ for none.")
    number, form, lemma, tag, _, _, head, relation, _, misc = cells
    try:
        numbers, governor = parse_id_value(number) or 0, parse_int_value(head or "_")
    except ParseException:
        raise InputError(f'{place}: the id "{number}" or the head "{head}" is no word number. Correct it.') from None
    first, mark, last = (numbers, "", numbers) if isinstance(numbers, int) else numbers
    if mark == ".":
        return None
    if not form.strip():
        raise InputError(f"{place}: the form is blank. Remove the word: white space is no word in CoNLL-U.")
    notes = {key.lower(): value or "" for key, value in (parse_dict_value(misc) or {}).items()}
    return _Row(place, first, last, form, _or(lemma, form), _or(tag, ""), governor, _or(relation, "dep"), notes)


def _or(cell: str, default: str) -> str:
    return default if cell in ("", "_") else cell


def _add(document: Draft, rows: list[_Row], text: str | None, gap: str) -> None:
    tokens = _tokens(rows)
    text = text or "".join(token.form + _space_after(token) for token, _ in tokens).strip()
    gap = gap if document.parts else ""
    offset = document.length + len(gap)
    spans = [(offset + start, offset + end) for start, end in _align([token for token, _ in tokens], text)]
    placed = [(row, span) for (_, within), span in zip(tokens, spans, strict=True) for row in within]
    labels = [next((row.misc["ner"] for row in (token, *rest) if "ner" in row.misc), "O") for token, rest in tokens]
    document.parts.append(columns(Parse([_tree(placed)], _entities(labels, spans))))
    document.texts += (gap, text)
    document.length = offset + len(text)


def _tokens(rows: list[_Row]) -> list[tuple[_Row, list[_Row]]]:
    """What stands in the text, each with its words."""
    tokens: list[tuple[_Row, list[_Row]]] = []
    expected = 1
    for row in rows:
        inside = bool(tokens) and expected <= tokens[-1][0].last
        if row.first != expected or (inside and row.last != row.first):
            raise InputError(
                f"{row.place}: word {expected} should come next. Count from 1, with a blank line after each sentence."
            )
        if not inside:
            tokens.append((row, []))
        if row.first == row.last:
            tokens[-1][1].append(row)
            expected += 1
    if expected <= tokens[-1][0].last:
        raise InputError(f"{tokens[-1][0].place}: word {expected} of this multi-word token is missing. Add it.")
    return tokens


def _space_after(token: _Row) -> str:
    if spaces := token.misc.get("spacesafter"):
        return re.sub(r"\\(u[0-9a-fA-F]{4}|.)", lambda escape: _unescape(escape[1]), spaces)
    return "" if token.misc.get("spaceafter", "").lower() == "no" else " "


def _unescape(code: str) -> str:
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPES.get(code, code)


def _align(tokens: list[_Row], text: str) -> Iterator[Span]:
    text, end = _SPACE.sub(" ", text), 0  # tools differ on which space a `# text` line keeps
    for token in tokens:
        form = _SPACE.sub(" ", token.form).strip()
        start = text.find(form, end)
        if start < 0 or text[end:start].strip():
            raise InputError(
                f'{token.place}: the form "{form[:40]}" is not next in its sentence\'s text, which goes on '
                f'"{text[end : end + 40].strip()}". Correct the form or the # text line.'
            )
        yield start, (end := start + len(form))
    if rest := text[end:].strip():
        raise InputError(
            f'{tokens[-1].place}: the words end before "{rest[:40]}" in the # text line. Check that none are lost.'
        )


def _tree(placed: list[tuple[_Row, Span]]) -> list[Word]:
    if not any(row.tag for row, _ in placed):
        raise InputError(f"{placed[0][0].place}: the sentence has no UPOS tags. {_PARSE_IT}")
    words = [Word(*span, row.lemma, row.tag or "X", row.relation) for row, span in placed]
    for word, (row, _) in zip(words, placed, strict=True):
        if row.head is None:
            raise InputError(f"{row.place}: the word has no head. {_PARSE_IT}")
        if not 0 <= row.head <= len(words):
            raise InputError(
                f"{row.place}: the head {row.head} is outside its sentence of {len(words)} words. Correct it."
            )
        word.attach(words[row.head - 1] if row.head else None)
    rooted = set(bottom_up(words))
    for word, (row, _) in zip(words, placed, strict=True):
        if word not in rooted:
            raise InputError(f"{row.place}: the heads from this word run in a cycle. Make them lead to the root, 0.")
    return words


def _entities(labels: list[str], spans: list[Span]) -> list[Span]:
    """From BIO, BIOES or BILUO labels, or from bare types."""
    found: list[Span] = []
    open_type = None
    for label, (start, end) in zip(labels, spans, strict=True):
        position, kind = (label[0], label[2:]) if label[1:2] == "-" else ("I", label)
        if kind in ("O", "_", "") or not is_name(kind):
            open_type = None
            continue
        if kind == open_type and position in "IEL":
            start = found.pop()[0]
        found.append((start, end))
        open_type = kind if position in "BI" else None
    return found

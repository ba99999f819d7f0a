"""A text in the pieces that a parser sees: short, within one paragraph, and with single spaces, as in a treebank."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from semlink.arrays import Ints
from semlink.text.light import WRAPPED_LINE_CHARACTERS
from semlink.text.syntax import Syntax

MAX_PIECE_CHARACTERS = 1_000  # Stanza's time and memory grow with the square of a sentence's length

_BLANK = r"\s\x00-\x1f\x7f\u200b\ufeff"
_VISIBLE = re.compile(rf"[^{_BLANK}]+")
_NEXT_VISIBLE = re.compile(rf"[^{_BLANK}]")
_LINE_END = re.compile(rf"[\n\r\f\u2028\u2029][{_BLANK}]*")
# From the best place for a cut to the worst; each finds the last. A full stop after a short word may abbreviate it.
_CUTS = [
    re.compile(rf".*{place}", re.DOTALL)
    for place in (r"""(?:(?:\w{5}|[)"”»])[.!?]["”’)»]?\s|[。！？।])""", r"""[.!?…;]["”’)»]?\s""", r"\s")
]


@dataclass(frozen=True)
class Piece:
    text: str
    offsets: Ints  # of each character in the whole text

    def restore(self, syntax: Syntax) -> Syntax:
        """The syntax of this piece, with the characters of the whole text."""
        starts, ends = self.offsets, np.append(0, self.offsets + 1)
        entities = np.column_stack((starts[syntax.entities[:, 0]], ends[syntax.entities[:, 1]]))
        return replace(syntax, starts=starts[syntax.starts], ends=ends[syntax.ends], entities=entities)


def pieces(text: str) -> Iterator[Piece]:
    for start, end in _paragraphs(text):
        while visible := _NEXT_VISIBLE.search(text, start, end):
            start = _cut(text, visible.start(), end)
            runs = list(_VISIBLE.finditer(text, visible.start(), start))
            offsets = [offset for run in runs for offset in range(run.start(), run.end() + 1)]
            yield Piece(" ".join(run[0] for run in runs), np.array(offsets[:-1]))


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """Headings and list items are paragraphs too: a parser would run them into the next sentence."""
    start = line = 0
    for gap in _LINE_END.finditer(text):
        wrapped = gap.start() + 1 - line in WRAPPED_LINE_CHARACTERS or text[gap.end() : gap.end() + 1].islower()
        line = gap.end()
        if not wrapped or len(f"{gap[0]}.".splitlines()) > 2:
            yield start, gap.start()
            start = line
    yield start, len(text)


def _cut(text: str, start: int, end: int) -> int:
    limit = start + MAX_PIECE_CHARACTERS
    if end <= limit:
        return end
    return next((found.end() for cut in _CUTS if (found := cut.match(text, start, limit))), limit)

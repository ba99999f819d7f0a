"""HTML for notebooks. Every text is escaped, and hidden from a notebook's typesetting of formulas."""

from collections.abc import Iterable, Sequence
from html import escape

MOST_ROWS = 200
_PLAIN = 'class="tex2jax_ignore mathjax_ignore"'
_LINKED = "background:#0b5cad33;color:inherit;border-bottom:2px solid #0b5cad"
_NIL = "background:#e8790033;color:inherit;border-bottom:2px dotted #e87900"


def paragraph(text: str) -> str:
    return f"<p {_PLAIN}>{escape(text)}</p>"


def table(columns: Sequence[str], rows: Sequence[Sequence[object]], caption: str = "") -> str:
    def row(tag: str, cells: Iterable[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row("td", cells) for cells in rows[:MOST_ROWS])
    more = paragraph(f"These are the first {MOST_ROWS} of {len(rows):,} rows.") * (len(rows) > MOST_ROWS)
    return f"<table {_PLAIN}><caption>{escape(caption)}</caption>{row('th', columns)}{body}</table>{more}"


def marked_text(text: str, mentions: Iterable[tuple[int, int, str | None]]) -> str:
    """From starts, ends and concepts. A mention that overlaps an earlier one is not marked."""
    parts, at = [], 0
    for start, end, concept in sorted(mentions, key=lambda mention: (mention[0], -mention[1])):
        if at <= start < len(text):
            mark = f'<mark style="{_LINKED if concept else _NIL}" title="{escape(concept or "NIL")}">'
            parts += [escape(text[at:start]), mark, escape(text[start:end]), "</mark>"]
            at = end
    return f'<div {_PLAIN} style="white-space:pre-wrap;line-height:1.8">{"".join(parts)}{escape(text[at:])}</div>'

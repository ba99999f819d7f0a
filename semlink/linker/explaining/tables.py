"""An explanation as lines and tables, for a terminal or a notebook."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from semlink.linker.explaining.records import Explanation, Label, Span, Tie

MOST_LABELS = 2  # whose scores are broken down, unless all is asked for
MOST_ROWS = 8

Row = Sequence[str | float]


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: list[Row]


class _Number(float):
    def __str__(self) -> str:
        return f"{self:z.3f}"


def headline(explained: "Explanation") -> list[str]:
    facts = [f"Cluster {explained.cluster}", f"confidence {explained.confidence:.0%}"]
    facts += [f"{explained.scope} scope"] * bool(explained.scope)
    facts += [f"model {explained.model}", "proven optimal" if explained.optimal else "not proven optimal"]
    return [
        f"{_told(explained.mention)} is {explained.concept or 'NIL'}.",
        f"{', '.join(facts)}.",
        *(f"Correction {one.number}: {one.summary}." for one in explained.corrections),
        *explained.notes,
    ]


def tables(explained: "Explanation", *, whole: bool = False) -> Iterator[Table]:
    """Unless `whole`, small parts are summed in one row, so that each table still adds up."""
    most = None if whole else MOST_ROWS
    columns = ("", "label", "origin", "scope", "score", "ties", "total", "pruned by")
    yield Table("Labels", columns, list(map(_label_row, explained.labels)))
    for label in explained.labels[: None if whole else MOST_LABELS]:
        name = label.concept or "NIL"
        shares: list[Row] = [
            (one.formula, one.term, *map(_Number, (one.value, one.weight, one.share))) for one in label.shares
        ]
        if shares:
            yield Table(f"The score of {name}", ("formula", "term", "value", "weight", "share"), _cut(shares, most))
        if trees := [
            (one.feature, "" if one.value is None else _Number(one.value), _Number(one.contribution))
            for one in label.trees
        ]:
            yield Table(f"The value of ranker for {name}", ("feature", "value", "contribution"), _cut(trees, most))
    if explained.ties:
        of_ties = ("formula", "with", "which is", "value × weight", "score", "paid")
        yield Table("Ties", of_ties, _cut(list(map(_tie_row, explained.ties)), most))


def _told(span: "Span") -> str:
    return f'"{" ".join(span.text.split())}" at {span.document}:{span.start}'


def _label_row(label: "Label") -> Row:
    name = (label.concept or "NIL") + (f" [{label.concept_id}]" if label.concept_id else "")
    origin = f"carried from {_told(label.carried_from)}" if label.carried_from else label.origin
    numbers = map(_Number, (label.score, label.ties, label.total))
    return "✓" * label.chosen, name, origin, label.scope or "", *numbers, "; ".join(one.reason for one in label.pruned)


def _tie_row(tie: "Tie") -> Row:
    terms = ", ".join(f"{one.term} {one.value:.3g}×{one.weight:.3g}" for one in tie.shares)
    paid = _Number(tie.paid * tie.score)
    return tie.formula, _told(tie.other), tie.other_concept or "NIL", terms, _Number(tie.score), paid


def _cut(rows: Sequence[Row], most: int | None) -> list[Row]:
    if most is None or len(rows) <= most + 1:
        return list(rows)
    rest = _Number(sum(float(row[-1]) for row in rows[most:]))
    return [*rows[:most], (f"{len(rows) - most} more", *[""] * (len(rows[0]) - 2), rest)]

"""An explanation as data: records that add up to their scores."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from semlink.linker.explaining.tables import headline, tables
from semlink.linker.notebooks import paragraph, table


@dataclass(frozen=True)
class Share:
    formula: str  # a group of the model's weights, or "correction"
    term: str
    value: float
    weight: float
    share: float  # value times weight


@dataclass(frozen=True)
class Contribution:
    feature: str
    value: float | None  # None if the trees did not know it
    contribution: float


@dataclass(frozen=True)
class Span:
    document: str
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Pruning:
    by: Literal["correction", "rule", "dominance"]
    reason: str


@dataclass(frozen=True)
class Offer:
    correction: int
    score: float


@dataclass(frozen=True)
class Label:
    concept: str | None  # None for NIL
    concept_id: str | None
    origin: Literal["nil", "candidate", "carried", "admitted"]  # the last by a correction or a cascade
    carried_from: Span | None
    chosen: bool
    scope: str | None
    score: float  # the sum of its shares
    ties: float  # what the ties pay for it, while all other mentions keep their answers
    total: float
    pruned: list[Pruning]
    offers: list[Offer]
    shares: list[Share]
    trees: list[Contribution]  # they add up to the value of the term "ranker"


@dataclass(frozen=True)
class Tie:
    formula: str
    other: Span
    other_concept: str | None
    score: float  # the sum of its shares
    paid: int  # how often the answer gets the score: 1, 0 or -1
    shares: list[Share]


@dataclass(frozen=True)
class CorrectionNote:
    number: int
    summary: str


@dataclass(frozen=True)
class Explanation:
    mention: Span
    concept: str | None
    cluster: str
    confidence: float
    scope: str | None
    optimal: bool  # its tranche's answer is proven to be the best
    model: str
    labels: list[Label]  # the answer, then the others by their total
    ties: list[Tie]  # the strongest first
    corrections: list[CorrectionNote]  # those that bear on it
    notes: list[str]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def _repr_html_(self) -> str:
        parts = [table(columns, rows, title) for title, columns, rows in tables(self)]
        return "".join([*map(paragraph, headline(self)), *parts])

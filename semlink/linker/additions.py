"""Grounding a researcher's own formula for a batch of documents that is in the graph."""

import json
import traceback
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa

from semlink.arrays import MISSING, find
from semlink.errors import ModelError
from semlink.graph.engine import Engine, column
from semlink.graph.schema import KEY, documents_of
from semlink.linker.observing import Observations
from semlink.model.additions import VALUE, Addition, Shape

MAX_VALUE = 1_000.0
MOST_GROUNDINGS_A_MENTION = 200  # on average


@dataclass(frozen=True)
class Candidate:
    title: str
    id: str | None  # from the user's own table
    prior: float
    mention_id: int = field(repr=False)
    concept_id: int = field(repr=False)


@dataclass(frozen=True)
class Mention:
    text: str
    start: int
    end: int
    sentence: int
    lemma: str
    is_name: bool
    is_person: bool
    mention_id: int = field(repr=False)
    candidates: list[Candidate]


@dataclass(frozen=True)
class Document:
    text: str
    properties: dict[str, Any]
    mentions: list[Mention]


def groundings(engine: Engine, seen: Observations, addition: Addition, within: dict[str, int]) -> pa.Table:
    """Rows of `mention` and `concept`, or of `first` and `second`, and their value. Repeated rows are added up."""
    ends = ["mention", "concept"] if addition.shape is Shape.LOCAL else ["first", "second"]
    schema = pa.schema({**dict.fromkeys(ends, pa.int64()), VALUE: pa.float64()})
    try:
        if addition.is_cypher:
            rows = engine.run_users(str(addition.path), addition.text, **within).select(schema.names).cast(schema)
        else:
            listed = _from_python(engine, seen, addition, within)
            rows = pa.Table.from_pylist([dict(zip(schema.names, row, strict=True)) for row in listed], schema)
    except (KeyError, pa.ArrowException) as error:
        raise ModelError(f"{addition.path} must give the numbers {', '.join(schema.names)} ({error}).") from error
    ids, values = column(seen.mentions, KEY), column(rows, VALUE, float)
    firsts, seconds = (np.asarray(rows[end].fill_null(MISSING)) for end in ends)
    known = find(ids, firsts) != MISSING
    if addition.shape is not Shape.LOCAL:
        known &= (find(ids, seconds) != MISSING) & (documents_of(firsts) == documents_of(seconds)) & (firsts != seconds)
    for fine, fault in (
        (known.all(), "a mention outside $first and $last, or a pair that is not two mentions of one document"),
        ((np.abs(values) <= MAX_VALUE).all(), f"a value that is no number between -{MAX_VALUE:g} and {MAX_VALUE:g}"),
        (len(rows) <= MOST_GROUNDINGS_A_MENTION * len(ids), f"over {MOST_GROUNDINGS_A_MENTION} rows for each mention"),
    ):
        if not fine:
            raise ModelError(f"{addition.path} gives {fault}. Narrow the formula.")
    if addition.shape is Shape.LOCAL:
        rows = rows.join(_candidates(engine, within).select(ends).cast(schema.remove(2)), ends, join_type="left semi")
    rows = rows.sort_by([(name, "ascending") for name in schema.names])
    summed = rows.group_by(ends, use_threads=False).aggregate([(VALUE, "sum")])
    return summed.select([*ends, f"{VALUE}_sum"]).rename_columns(schema.names)


def _candidates(engine: Engine, within: dict[str, int]) -> pa.Table:
    return engine.run("ground/candidates", **within)


def _from_python(
    engine: Engine, seen: Observations, addition: Addition, within: dict[str, int]
) -> Iterator[tuple[int, int, float]]:
    candidates, mentions = defaultdict(list), defaultdict(list)
    for row in sorted(zip(*_candidates(engine, within).to_pydict().values(), strict=True)):
        candidates[row[0]].append(Candidate(*row[2:], *row[:2]))
    names = ["document", "text", "start_offset", "end_offset", "sentence", "lemma", "is_name", "is_person", KEY]
    for document, *fields in zip(*seen.mentions.select(names).to_pydict().values(), strict=True):
        mentions[document].append(Mention(*fields, candidates[fields[-1]]))  # type: ignore[call-arg]
    try:
        for row in seen.documents.select([KEY, "text", "properties"]).to_pylist():
            found = _function(addition)(Document(row["text"], json.loads(row["properties"]), mentions[row[KEY]]))
            if addition.shape is Shape.LOCAL:
                yield from ((one.mention_id, one.concept_id, float(value)) for one, value in found)
            else:
                yield from ((first.mention_id, second.mention_id, float(value)) for first, second, value in found)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = "".join([f", line {one.lineno}" for one in frames if one.filename == str(addition.path)][-1:])
        yields = "a candidate and a number" if addition.shape is Shape.LOCAL else "two mentions and a number"
        raise ModelError(
            f"{addition.path}{line}: {type(error).__name__}: {error}. It needs a function ground(document) that "
            f"yields {yields}."
        ) from error


@lru_cache(maxsize=32)
def _function(addition: Addition) -> Any:
    """The user named this file on the command line. A model or a graph never brings code."""
    names = {"__name__": addition.name, "__file__": str(addition.path)}
    exec(compile(addition.text, addition.path, "exec"), names)
    return names["ground"]

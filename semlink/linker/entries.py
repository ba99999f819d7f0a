"""A document as the graph keeps it, so that it can be recognised as unchanged, and linked again without its file."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from semlink.arrays import MISSING, Ints, find
from semlink.graph.engine import Engine, column
from semlink.graph.schema import KEY
from semlink.inventory.identity import durable_id
from semlink.inventory.index import open_index
from semlink.linker.corpus import size_of
from semlink.linker.observing import Observations, observe
from semlink.model.weights import Model
from semlink.text.documents import Document, GivenMention, ParsedDocument
from semlink.text.syntax import Syntax

_DOCUMENTS_AT_ONCE = 200


@dataclass(frozen=True)
class Stub:
    """What planning a run needs of a document."""

    name: str
    digest: int
    size: int
    evidence: bool = True

    @staticmethod
    def of(document: Document, *, evidence: bool = True) -> "Stub":
        content = json.dumps([document.lang, document.text, document.properties, given_input(document)])
        return Stub(document.name, durable_id("document", content), size_of(document.text), evidence)


@dataclass(frozen=True)
class Entry:
    stub: Stub
    number: int
    volume: int
    given: str
    kept: tuple[tuple[int, int], ...] = ()  # spans that stay mentions, spotted or not


def given_input(document: Document) -> str:
    """Its mentions and parse, before any analyser has run."""
    mentions = document.model_dump(include={"mentions"}, exclude_none=True).get("mentions")
    syntax = document.syntax.as_json() if isinstance(document, ParsedDocument) else None
    return json.dumps({name: part for name, part in (("mentions", mentions), ("syntax", syntax)) if part is not None})


def observe_entries(
    inventory: Path, model: Model, corpus: str, shared: dict[str, int], batch: list[tuple[Entry, Document]]
) -> Observations:
    """`shared` has the columns that are the same for all the documents."""
    numbered = [(entry.number, keeping(one, entry.kept)) for entry, one in batch]
    seen = observe(open_index(inventory), model, corpus, numbered)
    entries, documents = zip(*batch, strict=True)
    evidence = np.array([entry.stub.evidence for entry in entries])
    rows = {
        "given": [entry.given for entry in entries],
        "digest": [entry.stub.digest for entry in entries],
        "size": [entry.stub.size for entry in entries],
        "volume": [entry.volume for entry in entries],
        "evidence_layout": _only(seen.documents["evidence_layout"], evidence),
        **{name: [value] * len(batch) for name, value in shared.items()},
    }
    owners, places = (
        find(column(seen.documents, KEY), column(seen.mentions, "document")),
        column(seen.mentions, "given"),
    )
    given = places < np.array([len(one.mentions or ()) for one in documents])[owners]
    places = np.where(given, places, MISSING)
    beside_given = (places == MISSING) & np.array([one.mentions is not None for one in documents])[owners]
    only_anaphor = column(seen.mentions, "only_anaphor", bool) & ~beside_given
    mention_rows = {
        "given": places,
        "is_context": beside_given | only_anaphor,
        "only_anaphor": only_anaphor,
        "evidence": _only(seen.mentions["evidence"], evidence[owners]),
    }
    return replace(seen, documents=_with(seen.documents, rows), mentions=_with(seen.mentions, mention_rows))


def stored_documents(engine: Engine, documents: Ints) -> Iterator[Document]:
    """Ascending documents as they were handed in."""
    for at in range(0, len(documents), _DOCUMENTS_AT_ONCE):
        rows = engine.run("corpus/inputs", documents=documents[at : at + _DOCUMENTS_AT_ONCE].tolist())
        for row in rows.sort_by("document").to_pylist():
            fields = json.loads(row["properties"]) | {"id": row["name"], "lang": row["lang"], "text": row["text"]}
            given = json.loads(row["given"])
            parse = {"syntax": Syntax.of_json(given["syntax"])} if "syntax" in given else {}
            yield (ParsedDocument if parse else Document).model_validate(fields | given | parse)


def keeping(document: Document, spans: tuple[tuple[int, int], ...]) -> Document:
    """They are given for the time of the observation."""
    given = document.mentions or []
    if not spans or not (more := sorted(set(spans) - {(one.start, one.end) for one in given})):
        return document
    return document.model_copy(update={"mentions": given + [GivenMention(start=start, end=end) for start, end in more]})


def _only(values: pa.ChunkedArray, kept: Any) -> pa.ChunkedArray:
    return values.take(pa.array(np.arange(len(kept)), mask=~kept))


def _with(table: pa.Table, columns: dict[str, Any]) -> pa.Table:
    return pa.table(dict(zip(table.column_names, table.columns, strict=True)) | columns)

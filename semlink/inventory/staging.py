"""What has been read but not yet resolved: one folder of Parquet files for each kind of row."""

from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

_INT, _TEXT, _FLAG = pa.int64(), pa.string(), pa.bool_()

# `page` numbers the pages in reading order; `key` and `target` are durable ids of titles, before redirects.
SCHEMAS = {
    "pages": {
        "page": _INT, "key": _INT, "title": _TEXT, "page_id": _INT, "kind": _TEXT, "person": _FLAG,
        "featured": _FLAG, "target": _INT, "target_title": _TEXT,
    },
    "prose": {"page": _INT, "text": _TEXT},
    "links": {"page": _INT, "target": _INT, "title": _TEXT, "anchor": _TEXT, "start": _INT, "listed": _FLAG},
    "categories": {"page": _INT, "category": _INT, "title": _TEXT},
    "category_parents": {"title": _TEXT, "parent": _TEXT},
    "language_links": {"page": _INT, "link": _TEXT},
    "facts": {"page": _INT, "infobox": _TEXT, "attribute": _TEXT, "value": _TEXT},
    "contexts": {"page": _INT, "target": _INT, "word": _INT},
    "leads": {"page": _INT, "word": _INT},
    "words": {"word": _INT, "documents": _INT, "lower": _INT, "capitalised": _INT},
    "occurrences": {"alias": _INT, "linked": _INT, "seen": _INT},
    "title_keys": {"row": _INT, "key": _INT},
    "table_concepts": {
        "key": _INT, "title": _TEXT, "own": _FLAG, "id": _TEXT, "page_id": _INT, "type": _TEXT, "description": _TEXT,
        "popularity": _INT, "cells": _TEXT,
    },
    "table_aliases": {"key": _INT, "text": _TEXT, "weight": pa.float64()},
    "table_links": {"source": _INT, "target": _INT},
    "table_words": {"key": _INT, "word": _INT},
}  # fmt: skip


class Staging:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def create(self) -> None:
        for kind in SCHEMAS:
            self.write_rows(kind, "empty", [])

    def write_columns(self, kind: str, part: str, columns: list[Any]) -> None:
        table = pa.table(columns, schema=pa.schema(SCHEMAS[kind]))
        (self.folder / kind).mkdir(parents=True, exist_ok=True)
        pq.write_table(table, self._path(kind, part), compression="lz4", use_dictionary=False, write_statistics=False)

    def write_rows(self, kind: str, part: str, rows: list[tuple[Any, ...]]) -> None:
        self.write_columns(kind, part, list(zip(*rows, strict=True)) or [[] for _ in SCHEMAS[kind]])

    def read(self, kind: str, part: str, columns: list[str]) -> pa.Table:
        return pq.ParquetFile(self._path(kind, part)).read(columns)

    def sizes(self, part: str) -> dict[str, int]:
        """Of the part's files, by kind."""
        return {kind: path.stat().st_size for kind in SCHEMAS if (path := self._path(kind, part)).exists()}

    def borrow(self, other: "Staging", part: str) -> None:
        """Show a part of another staging here too, without a copy."""
        for kind in other.sizes(part):
            self._path(kind, part).symlink_to(other._path(kind, part).absolute())

    def _path(self, kind: str, part: str) -> Path:
        return self.folder / kind / f"{part}.parquet"

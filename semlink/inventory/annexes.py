"""Parts of the index that only some variants need. Each is built from the inventory's tables when first asked for."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from semlink.inventory.index import Index
from semlink.inventory.warehouse import connect, view_tables
from semlink.progress import Progress


@dataclass(frozen=True)
class Annex:
    name: str
    build: Callable[[Index, duckdb.DuckDBPyConnection, Path, Progress], None]  # from the tables' views, into a folder

    def folder(self, index: Index) -> Path:
        return index.inventory / "annexes" / self.name

    def ensure(self, index: Index, progress: Progress) -> None:
        """It appears whole or not at all."""
        if (folder := self.folder(index)).exists():
            return
        progress.note(f"Building the inventory's {self.name}, once.")
        folder.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            (draft := Path(scratch) / "draft").mkdir()
            with connect(Path(scratch)) as tables:
                view_tables(tables, index.inventory)
                self.build(index, tables, draft, progress)
            with suppress(OSError):  # another command was quicker
                draft.rename(folder)

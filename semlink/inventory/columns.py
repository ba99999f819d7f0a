"""The index's storage: a table is one memory-mapped file a column, shared by all processes."""

import json
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from semlink.arrays import Ints, expand

OWNER = "owner"


def write_columns(folder: Path, table: str, rows: pa.RecordBatchReader, owners: int | None = None) -> None:
    """Stream rows to disk. With `owners`, the rows are sorted by an `owner` column, which is stored as offsets."""
    types = {field.name: "text" if pa.types.is_string(field.type) else str(field.type) for field in rows.schema}
    counts = np.zeros((owners or 0) + 1, dtype=np.int64)
    with ExitStack() as stack:
        files = {name: stack.enter_context((folder / f"{table}.{name}").open("wb")) for name in types}
        ends = {
            name: stack.enter_context((folder / f"{table}.{name}.ends").open("wb"))
            for name in types
            if types[name] == "text"
        }
        for file in ends.values():
            file.write(bytes(8))
        for batch in rows:
            for name, column in zip(types, batch.columns, strict=True):
                if name in ends:
                    _, offsets, characters = column.cast(pa.large_string()).buffers()
                    limits = np.frombuffer(offsets, np.int64, len(column) + 1)
                    ends[name].write((limits[1:] + files[name].tell()).tobytes())
                    files[name].write(characters[: limits[-1]])
                elif name == OWNER:
                    np.add.at(counts, column.to_numpy() + 1, 1)
                else:
                    files[name].write(column.to_numpy(zero_copy_only=False).tobytes())
        if OWNER in files:
            files[OWNER].write(np.cumsum(counts).tobytes())
            types[OWNER] = "int64"
    (folder / f"{table}.json").write_text(json.dumps(types))


class Columns:
    def __init__(self, folder: Path, table: str) -> None:
        self._numbers: dict[str, NDArray[Any]] = {}
        self._texts: dict[str, pa.Array] = {}
        for name, kind in json.loads((folder / f"{table}.json").read_bytes()).items():
            data = _mapped(folder / f"{table}.{name}")
            if kind == "text":
                ends = _mapped(folder / f"{table}.{name}.ends")
                self._texts[name] = pa.LargeStringArray.from_buffers(ends.size // 8 - 1, ends, data)
            else:
                self._numbers[name] = np.frombuffer(data, np.float32 if kind == "float" else kind)

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._numbers[name]

    def texts(self, name: str, rows: Ints) -> list[str]:
        texts: list[str] = self._texts[name].take(rows).to_pylist()
        return texts

    def sizes(self, owners: Ints) -> Ints:
        sizes: Ints = self[OWNER][owners + 1] - self[OWNER][owners]
        return sizes

    def rows_of(self, owners: Ints, most: int | None = None) -> tuple[Ints, Ints]:
        """The first rows of each owner: (positions in `owners`, rows)."""
        starts, ends = self[OWNER][owners], self[OWNER][owners + 1]
        return expand(starts, ends if most is None else np.minimum(ends, starts + most))


def _mapped(path: Path) -> pa.Buffer:
    with pa.memory_map(str(path)) as file:
        return file.read_buffer()

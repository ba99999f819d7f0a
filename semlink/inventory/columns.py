"""The index's storage: a table is one memory-mapped file a column, shared by all processes."""

import json
import mmap
from contextlib import ExitStack
from copy import copy
from pathlib import Path
from typing import Any, Self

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
        self._folder, self._table = folder, table
        self._numbers: dict[str, NDArray[Any]] = {}
        self._texts: dict[str, pa.Array] = {}
        for name, kind in json.loads((folder / f"{table}.json").read_bytes()).items():
            data = _mapped(folder / f"{table}.{name}")
            if kind == "text":
                ends = _mapped(folder / f"{table}.{name}.ends")
                self._texts[name] = pa.LargeStringArray.from_buffers(ends.size // 8 - 1, ends, data)
            else:
                self._numbers[name] = np.frombuffer(data, np.float32 if kind == "float" else kind)
        self._ends = self._numbers.get(OWNER, np.zeros(1, dtype=np.int64))[1:]

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._numbers[name]

    def check(self) -> None:
        """A file that was cut short leaves its column shorter than the others."""
        lengths = {len(column) for name, column in (self._numbers | self._texts).items() if name != OWNER}
        if len(lengths | set(self._numbers.get(OWNER, self._ends[:0])[-1:].tolist())) > 1:
            raise ValueError(f"the columns of {self._table} differ in length")
        for texts in self._texts.values():
            texts.validate()

    def texts(self, name: str, rows: Ints) -> list[str]:
        texts: list[str] = self._texts[name].take(rows).to_pylist()
        return texts

    def sizes(self, owners: Ints) -> Ints:
        sizes: Ints = self._ends[owners] - self[OWNER][owners]
        return sizes

    def of(self, name: str, owner: int) -> NDArray[Any]:
        """One owner's values, without a copy."""
        return self[name][self[OWNER][owner] : self._ends[owner]]

    def rows_of(self, owners: Ints, most: int | None = None) -> tuple[Ints, Ints]:
        """The first rows of each owner: (positions in `owners`, rows)."""
        starts, ends = self[OWNER][owners], self._ends[owners]
        return expand(starts, ends if most is None else np.minimum(ends, starts + most))

    def editable(self) -> Self:
        """A copy whose numbers can be changed, in memory only. It costs the pages that are changed."""
        edited = copy(self)
        edited._numbers = {name: self._private(name) for name in self._numbers}
        if OWNER in self._numbers:
            edited._ends = self._private(OWNER)[1:]
        return edited

    def refill(self, owners: Ints, which: Ints, rows: Ints) -> Ints:
        """Leave the owners only these of their rows, given as by `rows_of`, in this order. Returns their new places."""
        starts = self[OWNER][owners]
        self._ends[owners] = starts + np.bincount(which, minlength=len(owners))
        places = expand(starts, self._ends[owners])[1]
        for name in self._numbers.keys() - {OWNER}:
            self[name][places] = self[name][rows]
        return places

    def renumber(self, old_owners: Ints, new_owners: Ints) -> None:
        self[OWNER][new_owners], self._ends[new_owners] = self[OWNER][old_owners], self._ends[old_owners]

    def _private(self, name: str) -> NDArray[Any]:
        if not len(self[name]):
            return self[name].copy()
        with (self._folder / f"{self._table}.{name}").open("rb") as file:
            return np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY), self[name].dtype)


def _mapped(path: Path) -> pa.Buffer:
    with pa.memory_map(str(path)) as file:
        return file.read_buffer() if file.size() else pa.py_buffer(b"")

"""Array types, and the few operations on ragged and sorted arrays that every stage needs."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Item = TypeVar("Item")

MISSING = -1
_FITS_THE_CACHE, _WORTH_HASHING = 500, 3_000


def expand(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every position of every range, and the number of the range it came from: (ranges, positions)."""
    lengths = ends - starts
    ranges = np.arange(len(lengths)).repeat(lengths)
    return ranges, np.arange(len(ranges)) + (ends - lengths.cumsum())[ranges]


def count_within(flags: Bools, starts: Ints, ends: Ints) -> Ints:
    """How many flags each range holds."""
    running = np.zeros(len(flags) + 1, dtype=np.int64)
    flags.cumsum(out=running[1:])
    counts: Ints = running[ends] - running[starts]
    return counts


def run_starts(values: NDArray[Any]) -> Bools:
    """Marks the first of each run of equal values."""
    starts = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def find(ascending: Ints, keys: Ints) -> Ints:
    """The first position of each key in a sorted array, or MISSING."""
    if not len(ascending):
        return np.full(len(keys), MISSING)
    if min(len(ascending), len(keys)) > _FITS_THE_CACHE:  # a search in order stays in it
        order, positions = keys.argsort(), np.empty(len(keys), dtype=np.int64)
        positions[order] = ascending[:-1].searchsorted(keys[order])
    else:
        positions = ascending[:-1].searchsorted(keys)
    positions[ascending[positions] != keys] = MISSING
    return positions


def pick(values: NDArray[Any], positions: Ints, default: float = 0) -> NDArray[Any]:
    """`values[positions]`, with a default where a position is MISSING."""
    picked = values[positions] if len(values) else np.empty(len(positions), dtype=values.dtype)
    picked[positions == MISSING] = default
    return picked


def ratio(part: NDArray[Any], whole: NDArray[Any] | float) -> Floats:
    """`part / whole`, and 0 where the whole is 0."""
    quotient: Floats = part / np.where(whole == 0, np.inf, whole)
    return quotient


def group_sums(groups: Ints, values: NDArray[Any], size: int = 0) -> Floats:
    return np.bincount(groups, values, minlength=size).astype(np.float64, copy=False)


def group_maxima(groups: Ints, values: NDArray[Any], size: int, lowest: float = 0) -> Floats:
    maxima = np.full(size, lowest, dtype=np.float64)
    np.maximum.at(maxima, groups, values.astype(np.float64, copy=False))  # of mixed types it is far slower
    return maxima


def ranks(groups: Ints, values: NDArray[Any]) -> Ints:
    """Each value's place in its group, 0 for the highest. Of equal values the earlier comes first."""
    order = np.lexsort((-values, groups))
    places = np.empty(len(order), dtype=np.int64)
    places[order] = np.arange(len(order)) - (ordered := groups[order]).searchsorted(ordered)
    return places


def members(groups: Ints) -> list[Ints]:
    """The positions of each group that occurs, in ascending order of group and position."""
    order = np.argsort(groups, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(groups[order])) + 1) if len(order) else []


def numbered(items: Iterable[Item]) -> tuple[Ints, list[Item]]:
    """Each item's place among the distinct ones, and those, in order of first occurrence."""
    numbers: dict[Item, int] = {}
    return np.array([numbers.setdefault(item, len(numbers)) for item in items], dtype=np.int64), list(numbers)


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """The distinct keys, in no particular order, and each key's place among them."""
    if len(keys) < _WORTH_HASHING:
        return np.unique(keys, return_inverse=True)
    encoded = pa.array(keys).dictionary_encode()
    return encoded.dictionary.to_numpy(), encoded.indices.to_numpy()


def batches(sized_items: Iterable[tuple[Item, int]], capacity: int) -> Iterator[list[Item]]:
    """Consecutive items, cut whenever their sizes reach the capacity."""
    batch: list[Item] = []
    filled = 0
    for item, size in sized_items:
        batch.append(item)
        filled += size
        if filled >= capacity:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch

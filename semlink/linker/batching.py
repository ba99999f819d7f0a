"""Documents in batches for the workers, and their observations in batches for the graph."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from semlink.arrays import batches
from semlink.linker.observing import Observations
from semlink.text.documents import Document
from semlink.workers import Workers

BATCH_CHARACTERS = 150_000  # for a worker
_ROWS_A_MENTION = 8

Key = TypeVar("Key")


def for_workers(documents: Iterable[tuple[Key, Document]]) -> Iterator[list[tuple[Key, Document]]]:
    return batches(((item, len(item[1].text) + 1_000) for item in documents), BATCH_CHARACTERS)


def for_engine(parts: Iterable[Observations], rows_at_once: int) -> Iterator[Observations]:
    sized = ((part, _ROWS_A_MENTION * len(part.mentions) + part.documents.nbytes // 100) for part in parts)
    return map(Observations.joined, batches(sized, rows_at_once))


def observed(
    documents: Iterable[tuple[Key, Document]],
    observer: Callable[[list[tuple[Key, Document]]], Observations],
    rows_at_once: int,
    pool: Workers,
) -> Iterator[Observations]:
    return for_engine(pool.map(observer, for_workers(documents)), rows_at_once)

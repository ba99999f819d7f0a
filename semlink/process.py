"""Settings for a process that is semlink's alone: a command or a worker, and never a caller of the API."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_A_COLLECTION = 50_000  # Python's few hundred have it walk all the imported libraries again and again

_owned = False


def take_over() -> None:
    global _owned
    _owned = True
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    # The work is spread over processes, which a numeric library's own threads would only crowd.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@contextmanager
def hidden(package: str) -> Iterator[None]:
    """A library that is imported meanwhile goes without this optional dependency."""
    if not _owned or package in sys.modules:
        yield
        return
    sys.modules[package] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules[package]

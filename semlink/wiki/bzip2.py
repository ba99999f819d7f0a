"""bzip2, by a decoder that is about ten times quicker than the standard library's."""

import re
from contextlib import suppress
from typing import Any, BinaryIO

import indexed_bzip2

MAGIC = b"BZh"

_FAILURES = (RuntimeError, ValueError)
_EARLY_END = re.compile("end of file|truncated", re.IGNORECASE)
_SKIPPED_AT_ONCE = 1 << 20


class Bzip2:
    """Like `bz2.BZ2File`, it gives all that is sound before it fails, and an early end is an EOFError."""

    def __init__(self, stored: BinaryIO) -> None:
        self._stored, self._given = stored, 0
        self._failure: Exception | None = None
        self._decoder: Any = None

    def read1(self, size: int) -> bytes:
        if not self._failure:
            try:
                chunk: bytes = (self._decoder or self._rewound()).read(size)
                self._given += len(chunk)
                return chunk
            except _FAILURES as error:
                self._failure = EOFError(error) if _EARLY_END.search(str(error)) else error
            if rest := self._salvaged(size):
                return rest
        raise self._failure

    def tell_stored(self) -> int:
        """The decoder does not move the file's own position."""
        return int(self._decoder.bz2reader.tell_compressed()) // 8

    def close(self) -> None:
        if self._decoder:
            self._decoder.close()

    def _rewound(self) -> Any:
        self.close()
        self._stored.seek(0)
        self._decoder = indexed_bzip2.IndexedBzip2FileRaw(self._stored, parallelization=1)
        return self._decoder

    def _salvaged(self, size: int) -> bytes:
        """A read that fails drops what it had decoded, so that is read again, a byte at a time."""
        rest = bytearray()
        with suppress(*_FAILURES):
            decoder = self._rewound()
            for at in range(0, self._given, _SKIPPED_AT_ONCE):
                decoder.read(min(_SKIPPED_AT_ONCE, self._given - at))
            for _ in range(size):
                rest += decoder.read(1)
        return bytes(rest)

"""A dump file, streamed page by page in bounded memory."""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Any, BinaryIO
from xml.parsers.expat import ExpatError

from xopen import xopen

from semlink.errors import InputError
from semlink.progress import Advance
from semlink.wiki import bzip2
from semlink.wiki.markup import ExportParser, Page, Refusal
from semlink.wiki.site import Site

MAX_REVISION_BYTES = 100_000_000  # of XML, from the end of one page or revision to the next
MAX_EXPANSION = 10_000  # of a compressed file, once it has given MAX_REVISION_BYTES

_CHUNK_BYTES = 1 << 16
_SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c"
_AGAIN = "Download or export it again"


class _CutShort(InputError):
    """The file is sound as far as it goes, and has whole pages."""


def read_site(path: Path) -> Site:
    """A dump's description of its wiki. Reads only the head of the file."""
    return next(item for item in _read(path, lambda amount: None) if isinstance(item, Site))


def read_pages(path: Path, advance: Advance, if_cut: Callable[[], None] | None = None) -> Iterator[Page]:
    """Every page, with its last revision. `advance` counts the bytes of the file as it is stored.

    A file that ends early is refused, unless `if_cut` is there to be told.
    """
    try:
        yield from (item for item in _read(path, advance) if isinstance(item, Page))
    except _CutShort:
        if not if_cut:
            raise
        if_cut()


def _read(path: Path, advance: Advance) -> Iterator[Site | Page]:
    if not path.is_file():
        problem = "is not a file" if path.exists() else "does not exist"
        raise InputError(f"The dump {path} {problem}. Give the path of a MediaWiki XML export.")
    if not path.stat().st_size:
        raise InputError(f"The dump {path} is empty. {_AGAIN}.")
    parser = ExportParser()
    with path.open("rb") as stored:
        try:
            with closing(_chunks(stored, advance)) as chunks:
                for chunk in chunks:
                    yield from parser.feed(chunk)
                    if parser.unfinished_bytes > MAX_REVISION_BYTES:
                        raise Refusal(f"has a page or revision of more than {MAX_REVISION_BYTES:,} bytes", "Remove it")
            yield from parser.finish()
        except Refusal as refusal:
            problem, remedy = refusal.args
            raise InputError(f"The dump {path} {problem} ({parser.place}). {remedy}.") from None
        except EOFError as error:
            problem = f"The dump {path} is cut short {parser.place}. {_AGAIN}"
            if parser.last_title is None:
                raise InputError(f"{problem}.") from error
            raise _CutShort(f"{problem}, or add --keep-truncated to use the pages that it has.") from error
        except Exception as error:  # each decompressor has an exception of its own
            kind = "is not valid XML" if isinstance(error, ExpatError) else "is cut short or damaged"
            raise InputError(f"The dump {path} {kind} {parser.place} ({error}). {_AGAIN}.") from error


def _chunks(stored: BinaryIO, advance: Advance) -> Generator[bytes, None, None]:
    size, position, expanded = os.fstat(stored.fileno()).st_size, 0, 0
    opened, tell = _decompressed(stored)
    with opened as xml:
        while chunk := xml.read1(_CHUNK_BYTES):  # `read` would lose what comes just before an early end
            if (expanded := expanded + len(chunk)) > max(MAX_REVISION_BYTES, MAX_EXPANSION * size):
                raise Refusal(f"expands more than {MAX_EXPANSION:,} times", "If you trust it, decompress it first")
            before, position = position, tell()
            advance(position - before)
            yield chunk


def _decompressed(stored: BinaryIO) -> tuple[AbstractContextManager[Any], Callable[[], int]]:
    """The XML, and what tells how much of the stored file has been read."""
    if (head := os.pread(stored.fileno(), len(_SEVEN_ZIP), 0)).startswith(bzip2.MAGIC):
        return closing(xml := bzip2.Bzip2(stored)), xml.tell_stored
    if head != _SEVEN_ZIP:
        return xopen(stored, "rb", threads=0), stored.tell
    from semlink.wiki.seven_zip import unpacked  # slow to import

    return unpacked(stored), stored.tell

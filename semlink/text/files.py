"""A user's file, compressed or not and in any common encoding, as text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import chardet
from xopen import xopen

from semlink.errors import InputError, SemlinkError

COMPRESSION_SUFFIXES = (".bz2", ".gz", ".xz", ".zst")
_SAMPLE_BYTES = 1 << 20
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251", "cp932", "cp949",
    "gb18030",
)  # fmt: skip


def plain_suffix(path: Path) -> str:
    """`.jsonl` for `a.JSONL.gz`."""
    return (path.with_suffix("") if path.suffix.lower() in COMPRESSION_SUFFIXES else path).suffix.lower()


@contextmanager
def open_text(path: Path, name: str = "") -> Iterator[TextIO]:
    """Line ends stay as they are, since offsets count them. Messages call the file by `name`, if given."""
    name = name or str(path)
    if not path.is_file():
        raise InputError(f"{name} does not exist. Check the path.")
    try:
        with path.open("rb") as stored, xopen(stored, "rb", threads=0) as data:
            sample = data.read(_SAMPLE_BYTES) + data.readline(_SAMPLE_BYTES)
        if not (
            encoding := chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=len(sample) + 1)["encoding"]
        ):
            raise InputError(f"{name} is not a text file. Save it as plain text, in UTF-8.")
        with path.open("rb") as stored, xopen(stored, "rb", threads=0) as data:
            yield io.TextIOWrapper(data, "utf-8" if sample.isascii() and b"\0" not in sample else encoding, newline="")
    except UnicodeError as error:
        raise InputError(f"{name} mixes encodings or is damaged ({error}). Save it as UTF-8.") from error
    except (SemlinkError, GeneratorExit):
        raise
    except Exception as error:  # each decompressor has an exception of its own
        raise InputError(f"{name} cannot be read ({error}). Check that it is whole and readable.") from error

"""Where a command's data goes."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TextIO

from semlink.errors import InputError
from semlink.home import replacing


def output(out: Path | None, inputs: list[Path]) -> AbstractContextManager[TextIO | None]:
    """A file appears whole or not at all. A terminal gets nothing unless asked."""
    if out is None or str(out) in ("-", "/dev/stdout"):
        return nullcontext(None if out is None and sys.stdout.isatty() else sys.stdout)
    if out.is_char_device() or out.is_fifo():  # written to, never replaced
        return out.open("w", encoding="utf-8")
    target = out.resolve()
    if target.is_dir() or not target.parent.is_dir():
        raise InputError(f"--out {out} is a folder, or is in one that does not exist. Name a file in an existing one.")
    if target.exists() and any(target.is_relative_to(path.resolve()) for path in inputs):
        raise InputError(f"--out {out} is among the inputs, and would be overwritten. Choose another file.")
    return replacing(target)

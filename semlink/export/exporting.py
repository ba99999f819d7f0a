"""The formats, by name."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TextIO

from semlink.errors import InputError
from semlink.export.corpus import Corpus
from semlink.export.formats import graphml, jsonl, nif, standoff, tables, tac
from semlink.text.files import COMPRESSION_SUFFIXES


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    write: Callable[[Corpus, TextIO], None]


FORMATS = {
    "jsonl": Format((".jsonl", ".ndjson"), jsonl.write),
    "csv": Format((".csv",), tables.write_csv),
    "parquet": Format((".parquet",), tables.write_parquet),
    "nif": Format((".ttl", ".nif"), nif.write),
    "tac": Format((".tab", ".tsv"), tac.write),
    "xml": Format((".xml",), standoff.write),
    "graphml": Format((".graphml",), graphml.write),
}


def choose_format(name: str | None, out: Path | None) -> Format:
    """The named one, else that of the file's suffix, else JSON Lines."""
    suffix = out.suffix.lower() if out else ""
    if suffix in COMPRESSION_SUFFIXES:
        raise InputError(f"{out} would not be compressed. Drop --out, and pipe the output into the compressor.")
    if name is None:
        name = next((name for name, form in FORMATS.items() if suffix in form.suffixes), suffix or "jsonl")
    if name.lower() not in FORMATS:
        raise InputError(f'There is no format "{name}". Give --format one of: {", ".join(FORMATS)}.')
    return FORMATS[name.lower()]

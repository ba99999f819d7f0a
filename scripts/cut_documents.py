"""Cut documents from the prose of SEMLINK_HOME's inventory, as JSON Lines: cut_documents.py COUNT [FIRST] [NAME]

A document is a run of an article's paragraphs, of 600 to 1,500 characters. Their order is seeded and mixes the
articles, so every part of the output is a like sample. With NAME, each also mentions that person.
"""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import pyarrow.parquet as pq

from semlink.home import Home

SIZES = range(600, 1_501)


def pieces(inventory: Path) -> Iterator[str]:
    for prose in sorted(pq.read_table(inventory / "tables" / "prose.parquet")["text"].to_pylist()):
        piece = ""
        for paragraph in prose.splitlines(keepends=True):
            if len(piece := piece + paragraph) >= SIZES.start:
                yield from [piece] * (len(piece) in SIZES)
                piece = ""


def main(count: str, first: str = "0", name: str = "") -> None:
    texts = list(pieces(Home(Path(os.environ["SEMLINK_HOME"])).inventory()))
    if len(texts) < (last := int(first) + int(count)):
        sys.exit(f"The inventory's prose gives only {len(texts):,} documents.")
    Random(0).shuffle(texts)
    for number in range(int(first), last):
        print(json.dumps({"id": number, "text": texts[number] + f" So wrote {name}." * bool(name)}, ensure_ascii=False))


if __name__ == "__main__":
    main(*sys.argv[1:])

"""The second pass over a wiki: in how many articles each alias occurs, and in how many it is linked."""

from pathlib import Path

import numpy as np

from semlink.arrays import MISSING
from semlink.inventory.columns import Columns
from semlink.inventory.extraction import join_texts
from semlink.inventory.lexicon import Lexicon
from semlink.inventory.staging import Staging
from semlink.text.tokens import phrase_keys, tokenise


def count_occurrences(staging: Staging, index: Path, part: str) -> None:
    lexicon = Lexicon(Columns(index, "phrases"))
    prose, links = staging.read("prose", part, ["page", "text"]), staging.read("links", part, ["page", "anchor"])
    pages = prose["page"].to_numpy()
    text, offsets = join_texts(prose["text"].to_pylist())
    tokens = tokenise(text)
    matches = lexicon.search(tokens.keys)
    in_prose = matches.aliases.astype(np.int64) << 32 | np.searchsorted(offsets, tokens.starts[matches.firsts], "right")

    anchors = lexicon.aliases(phrase_keys(links["anchor"].to_pylist())).astype(np.int64)
    sources = links["page"].to_numpy()
    linked = (anchors << 32 | np.searchsorted(pages, sources, "right"))[(anchors != MISSING) & np.isin(sources, pages)]

    # The lowest bit marks a link, so that the last of each (alias, article) says whether it has one.
    pairs = np.sort(np.concatenate((in_prose << 1, linked << 1 | 1)))
    pairs = pairs[np.diff(pairs >> 1, append=-1) != 0]
    aliases, group, seen = np.unique(pairs >> 33, return_inverse=True, return_counts=True)
    staging.write_columns("occurrences", part, [aliases, np.bincount(group, pairs & 1).astype(np.int64), seen])

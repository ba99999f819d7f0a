"""Reading the pages that link to concepts, at a cost that does not grow with the wiki.

Pages are numbered in the order of their hashed ids. So the start of a long list is a random sample of it, and all lists
sample the same pages first (Broder 1997).
"""

import threading

import numpy as np

from semlink.arrays import MISSING, Floats, Ints, expand, find, ratio
from semlink.inventory.columns import Columns
from semlink.inventory.index import Index

MOST_SOURCES = 1_000


class _Scratch(threading.local):
    slots = np.full(1, MISSING, dtype=np.int32)  # one for each page, and MISSING between uses


_scratch = _Scratch()


def locate(pages: Ints, sought: Ints) -> Ints:
    """The first position of each sought page, or MISSING. It is ten times quicker than a search."""
    if len(_scratch.slots) < (size := int(pages.max(initial=0)) + 2):
        _scratch.slots = np.full(size + size // 8, MISSING, dtype=np.int32)
    slots = _scratch.slots
    try:
        slots[pages[::-1]] = np.arange(len(pages))[::-1]
        return slots.take(sought, mode="clip")
    finally:
        slots[pages] = MISSING


def sampled(table: Columns, owners: Ints, most: int | None = MOST_SOURCES) -> tuple[Ints, Ints]:
    """(positions in `owners`, pages)"""
    which, rows = table.rows_of(owners, most)
    return which, table["source"][rows]


def sample_weights(table: Columns, owners: Ints, most: int | None = MOST_SOURCES) -> Floats:
    """How many of an owner's pages each sampled one stands for."""
    return np.maximum(table.sizes(owners) / (most or np.inf), 1)


def shared_sources(table: Columns, owners: Ints, others: Ints, most: int | None = MOST_SOURCES) -> Floats:
    """How many pages each of the owners has in common with each of the others. Past `most`, it is an estimate."""
    other, pages = sampled(table, others, most)
    order = pages.argsort()
    other, pages = other[order], pages[order]
    owner, sought = sampled(table, owners, most)
    starts = locate(pages, sought)
    owner, starts = owner[met := (starts != MISSING).nonzero()[0]], starts[met]
    hit, place = expand(starts, pages.searchsorted(pages, "right")[starts])
    shared = np.bincount(owner[hit] * len(others) + other[place], minlength=len(owners) * len(others))
    weights = np.maximum.outer(sample_weights(table, owners, most), sample_weights(table, others, most))
    return np.minimum(shared.reshape(weights.shape) * weights, np.minimum.outer(*map(table.sizes, (owners, others))))


def relatedness(index: Index, concepts: Ints, others: Ints, most: int | None = MOST_SOURCES) -> Floats:
    """Milne and Witten's measure for each pair: 1 less the normalised distance, and 0 without a shared inlink."""
    shared = shared_sources(index.inlinks, concepts, others, most)
    first, second = np.nonzero(shared)
    sizes = np.log([index.inlinks.sizes(concepts)[first], index.inlinks.sizes(others)[second]])
    distance = ratio(sizes.max(axis=0) - np.log(shared[first, second]), np.log(len(index.outlinks)) - sizes.min(axis=0))
    shared[first, second] = (1 - distance).clip(0)
    return shared


def links_among(index: Index, sources: Ints, targets: Ints) -> tuple[Ints, Ints]:
    """Every link from one of the distinct sources to one of the targets, as their positions. It is exact."""
    table = index.inlinks
    long = table.sizes(targets) > MOST_SOURCES
    short = np.flatnonzero(~long)
    which, pages = sampled(table, targets[short])
    met = ((places := locate(sources, pages)) != MISSING).nonzero()[0]
    found = [(places[met], short[which[met]])]
    for target in np.flatnonzero(long).tolist():
        linking = np.flatnonzero(find(table.of("source", targets[target]), sources.astype(pages.dtype)) != MISSING)
        found.append((linking, np.full(len(linking), target)))
    linking, linked = map(np.concatenate, zip(*found, strict=True))
    return linking, linked

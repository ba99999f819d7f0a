"""The index as it would be without one article's links and text, so that training on it gives no answer away."""

from copy import copy
from dataclasses import dataclass
from functools import cache

import numpy as np

from semlink.arrays import MISSING, Bools, Ints, find, group_sums, ratio
from semlink.inventory.columns import Columns
from semlink.inventory.extraction import word_counts, words_around_links
from semlink.inventory.index import Index
from semlink.inventory.lexicon import Lexicon
from semlink.inventory.manifest import fewest_anchors
from semlink.text.light import analyse
from semlink.text.tokens import phrase_keys

_UNLINKED_WEIGHT = 0.1  # as in resolve.sql


@dataclass(frozen=True)
class Article:
    """Concepts are rows of the index."""

    concept: int
    prose: str
    anchors: list[str]
    targets: Ints
    starts: Ints  # in the prose; MISSING in a template, table or caption
    hidden: Ints  # the concepts that the inventory is to lack

    @staticmethod
    def outside(hidden: Ints) -> "Article":
        """A text that the inventory never read, and for which it is only to lack these concepts."""
        return Article(MISSING, "", [""] * len(hidden), hidden, np.full(len(hidden), MISSING), hidden)


def attested_only_here(index: Index, targets: Ints) -> Ints:
    """Of one article's targets, the concepts that exist only because it links them."""
    return np.unique(targets[index.concepts["only_linked"][targets] & (index.own_inlinks.sizes(targets) == 1)])


def withholding(index: Index, article: Article | None) -> Index:
    """It costs what the article touches, and one pass over the senses. The stored index does not change."""
    if article is None:
        return index
    view = copy(index)
    editable = cache(Columns.editable)  # one table may have two names
    vars(view).update({name: editable(table) for name, table in vars(index).items() if isinstance(table, Columns)})
    view.lexicon, view.hidden = Lexicon(view.phrases), article.hidden
    view.withheld = article.concept
    if article.concept != MISSING:
        for inlinks in {view.inlinks, view.own_inlinks}:
            _forget_source(inlinks, np.unique(article.targets), article.concept)
        _forget_text(view, article)
    _forget_anchors(view, article)
    return view


def _forget_source(table: Columns, owners: Ints, source: int) -> None:
    which, rows = table.rows_of(owners)
    others = table["source"][rows] != source
    table.refill(owners, which[others], rows[others])


def _forget_text(view: Index, article: Article) -> None:
    analysis = analyse(article.prose, view.language)
    shown = np.flatnonzero(article.starts != MISSING)
    lengths = np.array([len(anchor) for anchor in article.anchors], dtype=np.int64)
    link, lemmas = words_around_links(analysis, article.starts[shown], lengths[shown])
    words = view.word_rows(lemmas)
    np.subtract.at(view.contexts["count"], find(view.contexts["key"], article.targets[shown][link] << 32 | words), 1)
    np.subtract.at(view.words["in_contexts"], words, 1)

    lemmas, *counts = word_counts(analysis, np.zeros(1, dtype=np.int64))
    for name, own in zip(("documents", "lower", "capitalised"), counts, strict=True):
        view.words[name][view.word_rows(lemmas)] -= own
    view.leads.refill(np.array([article.concept]), shown[:0], shown[:0])

    linked = view.lexicon.aliases(phrase_keys(article.anchors))
    seen = np.append(linked, view.lexicon.search(analysis.tokens.keys).aliases)
    for name, aliases in (("linked", linked), ("seen", seen)):
        view.aliases[name][np.unique(aliases[aliases != MISSING])] -= 1


def _forget_anchors(view: Index, article: Article) -> None:
    senses = view.senses
    targeted = np.zeros(len(view.concepts["id"]), dtype=bool)
    targeted[article.targets] = True
    # A target has lost an inlink, which may reorder every alias that names it.
    aliases = np.unique(np.searchsorted(senses["owner"], np.flatnonzero(targeted[senses["concept"]]), "right") - 1)
    which, rows = senses.rows_of(aliases)
    concepts = senses["concept"][rows].astype(np.int64)

    keys = aliases[which] << 32 | concepts
    by_key = np.argsort(keys)
    found = find(
        keys[by_key], view.lexicon.aliases(phrase_keys(article.anchors)).astype(np.int64) << 32 | article.targets
    )
    sense = by_key[found[found != MISSING]]
    own, own_capitals = (
        group_sums(sense, counted[found != MISSING], len(rows))
        for counted in (found * 0 + 1, _capitalised(article.anchors))
    )
    counts = senses["count"][rows] - own
    capitals = senses["capitalised"][rows] * senses["count"][rows] - own_capitals
    senses["capitalised"][rows] = np.where(counts > 0, ratio(capitals, counts), 0.5)
    senses["weight"][rows] = (senses["weight"][rows] - own).clip(_UNLINKED_WEIGHT)
    senses["count"][rows] = counts
    _forget_source(view.sense_sources, rows[own > 0], article.concept)

    otherwise_named = np.logical_or.reduce(
        [senses[origin][rows] for origin in ("canonical", "bare", "listed", "tabled")]
    )
    kept = otherwise_named | (counts >= fewest_anchors(view.manifest.counts["articles"]))
    kept &= ~np.isin(concepts, article.hidden)
    which, rows, concepts = which[kept], rows[kept], concepts[kept]
    titles = np.array(view.titles_of(concepts), dtype=np.str_)
    order = np.lexsort(
        (titles, -view.own_inlinks.sizes(concepts), ~view.concepts["own"][concepts], -senses["weight"][rows], which)
    )
    view.aliases["total"][aliases] = group_sums(which, senses["weight"][rows], len(aliases))
    view.aliases["canonical"][aliases] = group_sums(which, senses["canonical"][rows], len(aliases)) > 0
    view.sense_sources.renumber(rows[order], senses.refill(aliases, which[order], rows[order]))
    view.phrases["alias"][np.isin(view.phrases["alias"], aliases[senses.sizes(aliases) == 0])] = MISSING


def _capitalised(anchors: list[str]) -> Bools:
    return np.array([next(filter(str.isalpha, anchor), "").isupper() for anchor in anchors], dtype=bool)

"""The ingested wiki's articles as labelled documents: their editors' links are the labels (thesis §8.2)."""

from collections import defaultdict
from pathlib import Path
from random import Random
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa

from semlink.arrays import MISSING, find
from semlink.errors import InputError
from semlink.evaluation.gold import GoldDocument, GoldMention
from semlink.inventory.index import Index, open_index
from semlink.inventory.warehouse import view_tables
from semlink.inventory.withholding import Article, attested_only_here
from semlink.text.documents import MAX_MENTION_CHARACTERS
from semlink.text.light import among
from semlink.text.tokens import DIGIT, PUNCTUATION, tokenise

FEWEST_LINKS = 3
OPENING_CHARACTERS = 6_000  # many openings teach more than a few whole articles


def draw_articles(
    inventory: Path, count: int, seed: int, *, thesis: bool, hidden_share: float = 0
) -> list[tuple[GoldDocument, Article]]:
    """At random. The thesis takes featured articles, whole, and has no label for a link to a missing page."""
    index = open_index(inventory)
    with duckdb.connect() as tables:
        tables.execute("SET enable_progress_bar = false")
        view_tables(tables, inventory)
        linking = "SELECT source FROM anchors WHERE start >= 0 GROUP BY source HAVING count(*) >= ?"
        eligible = tables.execute(
            f"SELECT id FROM concepts WHERE (featured OR NOT ?) AND id IN ({linking}) ORDER BY id",
            [thesis, FEWEST_LINKS],
        ).fetchnumpy()["id"]
        if not len(eligible):
            raise InputError(
                f"The inventory has no {'featured ' * thesis}article with {FEWEST_LINKS} links in its text to learn "
                f"from. {'Train without the thesis preset' if thesis else 'Ingest a wiki'}, or name labelled files."
            )
        random = Random(seed)
        drawn = np.array(eligible[random.sample(range(len(eligible)), min(count, len(eligible)))])
        tables.from_arrow(pa.table({"drawn": drawn})).create_view("drawn")

        def by_article(key: str, rest: str) -> dict[int, list[Any]]:
            rows = defaultdict(list)
            for article, *row in tables.sql(
                f"SELECT {key}, {rest} WHERE {key} IN (FROM drawn) ORDER BY ALL"
            ).fetchall():
                rows[article].append(row)
            return rows

        prose = by_article("concept", "text FROM prose")
        anchors = by_article("source", "start, text, target FROM anchors")
        red_links = by_article("source", "start, text, title FROM red_links")
    found = []
    for key in drawn.tolist():
        article = _article(index, key, prose[key][0][0], anchors[key], hidden_share, random)
        found.append((_labelled(index, article, [] if thesis else red_links[key], whole=thesis), article))
    return found


def _article(index: Index, key: int, prose: str, links: list[Any], hidden_share: float, random: Random) -> Article:
    starts, anchors, targets = zip(*links, strict=True)
    concept, *rows = find(index.concepts["id"], np.array([key, *targets])).tolist()
    hidden = [row for row in sorted(set(rows) - {concept}) if random.random() < hidden_share]
    hidden += attested_only_here(index, np.array(rows)).tolist()
    return Article(concept, prose, list(anchors), np.array(rows), np.array(starts), np.array(hidden, dtype=np.int64))


def _labelled(index: Index, article: Article, red_links: list[Any], *, whole: bool) -> GoldDocument:
    text = article.prose
    if not whole and (cut := text.find("\n", OPENING_CHARACTERS)) != MISSING:
        text = text[:cut]
    known = ~np.isin(article.targets, article.hidden)
    links = [*zip(article.starts.tolist(), article.anchors, index.titles_of(article.targets), known, strict=True)]
    links += [(start, anchor, title, False) for start, anchor, title in red_links]
    mentions = [
        GoldMention(start=start, end=start + len(anchor), concept=title if exists else None, cluster=title)
        for start, anchor, title, exists in sorted(links)
        if 0 <= start <= len(text) - len(anchor) and len(anchor) <= MAX_MENTION_CHARACTERS and not _dated(index, anchor)
    ]
    return GoldDocument(id=index.titles_of(np.array([article.concept]))[0], text=text, mentions=mentions)


def _dated(index: Index, anchor: str) -> bool:
    """Wikis link years and days, which are never spotted."""
    tokens = tokenise(anchor)
    return bool((np.isin(tokens.kinds, (DIGIT, PUNCTUATION)) | among(tokens.keys, index.language.calendar_words)).all())

"""The first pass over a wiki: a batch of pages to staged rows."""

import re
from collections import defaultdict
from functools import partial
from typing import Any

import numpy as np

from semlink.arrays import Ints, distinct, expand, run_starts
from semlink.inventory.identity import durable_id
from semlink.inventory.staging import Staging
from semlink.languages import Language, language
from semlink.text.light import Analysis, analyse
from semlink.text.tokens import LOWER, UPPER
from semlink.wiki.markup import MAX_PAGE_CHARACTERS, Page
from semlink.wiki.site import CATEGORY, Site, Target
from semlink.wiki.wikitext import Content, OverBudget, read_wikitext, uncollected

CONTEXT_REACH = 15  # tokens on each side of a link or mention, within its sentence
LEAD_TOKENS = 80


@uncollected()
def extract(staging: Staging, part: str, site: Site, batch: list[tuple[int, Page]]) -> list[str]:
    """Stage numbered pages. Returns the titles whose text was skipped."""
    spoken = language(site.language)
    key_of = partial(durable_id, site.host)
    person_category = re.compile(spoken.person_categories)
    rows: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    skipped = []
    for number, page in batch:
        if page.namespace == CATEGORY:
            name, parents = page.title.partition(":")[2], (_content(page, site, spoken) or Content()).categories
            rows["category_parents"] += [(site.title(name), parent) for parent in parents]
            continue
        title = site.title(page.title)
        identity = (number, key_of(title), title, page.id)
        if page.redirect is not None:
            leads_to, target = site.target(page.redirect)
            key = key_of(target) if leads_to is Target.ARTICLE else None
            rows["pages"].append((*identity, "redirect", False, False, key, target))
            continue
        if (content := _content(page, site, spoken)) is None:
            skipped.append(title)
            content = Content()
        rows["links"] += [
            (number, key_of(link.target), link.target, link.anchor, link.start, link.listed) for link in content.links
        ]
        if content.disambiguation or title.endswith(f" ({spoken.disambiguation_qualifier})"):
            rows["pages"].append((*identity, "disambiguation", False, False, None, None))
            continue
        person = any(map(person_category.search, content.categories))
        rows["pages"].append((*identity, "article", person, content.featured, None, None))
        rows["prose"].append((number, content.prose))
        rows["categories"] += [(number, key_of(f"Category:{name}"), name) for name in content.categories]
        rows["language_links"] += [(number, link) for link in content.language_links]
        rows["facts"] += [(number, *fact) for fact in content.facts]
    for kind in ("pages", "prose", "links", "categories", "category_parents", "language_links", "facts"):
        staging.write_rows(kind, part, rows[kind])
    _stage_words(staging, part, rows["prose"], rows["links"], spoken)
    return skipped


def join_texts(texts: list[str]) -> tuple[str, Ints]:
    """Many texts as one, since array operations cost by the call, and where each starts."""
    return "\n\n".join(texts), np.cumsum([0] + [len(text) + 2 for text in texts])[:-1]


def context_tokens(analysis: Analysis, firsts: Ints, lasts: Ints) -> tuple[Ints, Ints]:
    """The content words around each span of tokens: (spans, tokens)."""
    spans, tokens = expand(
        np.maximum(firsts - CONTEXT_REACH, 0), np.minimum(lasts + CONTEXT_REACH, len(analysis.tokens))
    )
    own = np.minimum(firsts, len(analysis.tokens) - 1)[spans]
    wanted = analysis.content[tokens] & (analysis.sentences[tokens] == analysis.sentences[own])
    wanted &= (tokens < firsts[spans]) | (tokens >= lasts[spans])
    return spans[wanted], tokens[wanted]


def words_around_links(analysis: Analysis, starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """For anchors at these characters: (links, lemmas)."""
    firsts, lasts = (np.searchsorted(analysis.tokens.starts, bound) for bound in (starts, starts + lengths))
    links, tokens = context_tokens(analysis, firsts, lasts)
    return links, analysis.lemmas[tokens]


def word_counts(analysis: Analysis, offsets: Ints) -> list[Ints]:
    """For texts that start at these offsets: each lemma, its texts, its lower-case and its capitalised uses."""
    content, kinds = np.flatnonzero(analysis.content), analysis.tokens.kinds
    words, word = distinct(analysis.lemmas[content])
    pairs = np.sort(np.searchsorted(offsets, analysis.tokens.starts[content], side="right") * len(words) + word)
    inner = ~analysis.initial[content]
    counted = (
        pairs[run_starts(pairs)] % max(len(words), 1),
        word[inner & (kinds[content] == LOWER)],
        word[inner & (kinds[content] == UPPER)],
    )
    return [words, *(np.bincount(found, minlength=len(words)) for found in counted)]


def _content(page: Page, site: Site, spoken: Language) -> Content | None:
    try:
        return read_wikitext(page.text, site, spoken) if len(page.text) <= MAX_PAGE_CHARACTERS else None
    except OverBudget:
        return None


def _stage_words(
    staging: Staging, part: str, prose: list[tuple[Any, ...]], links: list[tuple[Any, ...]], spoken: Language
) -> None:
    pages = np.array([number for number, _ in prose], dtype=np.int64)
    text, offsets = join_texts([text for _, text in prose])
    analysis = analyse(text, spoken)
    starts = analysis.tokens.starts

    articles = set(pages.tolist())
    shown = [(page, target, start, len(anchor)) for page, target, _, anchor, start, _ in links if start >= 0]
    page, target, start, length = np.array([row for row in shown if row[0] in articles], np.int64).reshape(-1, 4).T
    link, around = words_around_links(analysis, start + offsets[np.searchsorted(pages, page)], length)
    staging.write_columns("contexts", part, [page[link], target[link], around])

    content = np.flatnonzero(analysis.content)
    article = np.searchsorted(offsets, starts[content], side="right") - 1
    lead = content - np.searchsorted(starts, offsets)[article] < LEAD_TOKENS
    staging.write_columns("leads", part, [pages[article[lead]], analysis.lemmas[content[lead]]])
    staging.write_columns("words", part, word_counts(analysis, offsets))

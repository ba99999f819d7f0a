"""A document's mentions: the given ones, and those spotted around them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from semlink.arrays import MISSING, Bools, Ints, expand, pick
from semlink.inventory.index import Index
from semlink.mentions.forms import Forms, forms_of
from semlink.mentions.names import Casing
from semlink.mentions.spotting import spot
from semlink.text.documents import GivenMention
from semlink.text.light import Analysis, among
from semlink.text.tokens import PUNCTUATION, phrase_keys

PERSON_NAME_WORDS = range(2, 5)


@dataclass(frozen=True)
class Mentions:
    """In order of position."""

    starts: Ints  # characters
    ends: Ints
    firsts: Ints  # the tokens that the characters touch
    lasts: Ints
    sentences: Ints
    given: Ints  # place in the document's list of mentions; MISSING if spotted
    texts: list[str]
    forms: list[Forms]
    aliases: Ints
    exact: Bools  # the text itself is the alias
    name: Bools
    capitalised: Bools  # by the writer's choice
    person: Bools  # a person's full name

    def __len__(self) -> int:
        return len(self.texts)


def find_mentions(analysis: Analysis, given: Sequence[GivenMention], index: Index) -> Mentions:
    tokens = analysis.tokens
    casing = Casing(analysis, index)
    spans = [(mention.start, mention.end, place) for place, mention in enumerate(given)]
    taken = np.zeros(len(tokens), dtype=bool)
    taken[expand(*_touched(analysis, *_columns(spans)[:2]))[1]] = True
    spans += [
        (int(tokens.starts[first]), int(tokens.ends[last - 1]), MISSING)
        for first, last in spot(analysis, casing, index, taken)
    ]
    starts, ends, places = _columns(sorted(spans))
    firsts, lasts = _touched(analysis, starts, ends)
    mention, token = expand(firsts, lasts)

    def has(flags: Bools) -> Bools:
        return np.bincount(mention[flags[token]], minlength=len(starts)) > 0

    texts = [analysis.text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    name = has(casing.proper)
    forms = [forms_of(text, analysis.language, name=flag) for text, flag in zip(texts, name.tolist(), strict=True)]
    aliases = index.lexicon.aliases(phrase_keys(texts))
    exact = aliases != MISSING
    if len(unknown := np.flatnonzero(~exact)):
        variants = phrase_keys([variant for at in unknown for variant in forms[at].lookups])
        tried = index.lexicon.aliases(variants).reshape(len(unknown), -1)
        aliases[unknown] = tried[np.arange(len(unknown)), (tried != MISSING).argmax(axis=1)]

    def at(flags: Bools, positions: Ints) -> Bools:
        return pick(flags, np.where(positions < len(flags), positions.clip(MISSING), MISSING))

    plain = casing.proper | (tokens.kinds == PUNCTUATION) | among(tokens.keys, analysis.language.name_particles)
    shaped = name & ~has(~plain) & np.array([form.words in PERSON_NAME_WORDS for form in forms], dtype=bool)
    concepts = pick(index.senses["concept"], pick(index.senses["owner"], aliases, MISSING), MISSING)
    known_person, described = pick(index.concepts["person"], concepts), pick(index.concepts["has_article"], concepts)
    titled = at(casing.honorific, firsts - 1) | (at(casing.honorific, firsts - 2) & ~at(analysis.content, firsts - 1))
    unlike_a_thing = (aliases == MISSING) & ~at(casing.common, lasts - 1)
    looks_personal = titled | (at(casing.given_name, firsts) & ~(described & at(casing.common, lasts - 1)))
    person = shaped & (known_person | looks_personal | unlike_a_thing)
    person &= np.array([not form.acronym for form in forms], dtype=bool)
    sentences = np.append(analysis.sentences, analysis.sentences[-1:].sum())[firsts]
    return Mentions(
        starts, ends, firsts, lasts, sentences, places, texts, forms, aliases, exact, name, has(casing.chosen), person
    )


def occurrences(chains: list[str]) -> Ints:
    """How many earlier mentions share each mention's chain."""
    seen: Counter[str] = Counter()
    counts = []
    for chain in chains:
        counts.append(seen[chain])
        seen[chain] += 1
    return np.array(counts, dtype=np.int64)


def _columns(spans: list[tuple[int, int, int]]) -> tuple[Ints, Ints, Ints]:
    starts, ends, places = np.array(spans, dtype=np.int64).reshape(-1, 3).T
    return starts, ends, places


def _touched(analysis: Analysis, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    return np.searchsorted(analysis.tokens.ends, starts, side="right"), np.searchsorted(analysis.tokens.starts, ends)

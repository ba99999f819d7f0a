"""What a parse says of mentions: its names and noun phrases, and the head of any span (thesis §6.2)."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from semlink.arrays import MISSING, Bools, Ints, count_within, expand, pick, ranks
from semlink.text.light import Analysis, among
from semlink.text.syntax import Syntax
from semlink.text.tokens import MAX_PHRASE_TOKENS, PUNCTUATION

_MOST_MODIFIERS = 5
_NOMINAL = ("NOUN", "PROPN", "X")


class Phrases:
    """Spans are of the light analyser's tokens, which are the lexicon's. A parser's words are matched by offset."""

    def __init__(self, analysis: Analysis, syntax: Syntax) -> None:
        self._analysis, self.syntax = analysis, syntax

    @cached_property
    def proper(self) -> Bools:
        """The tokens of proper nouns."""
        return self._tokens_of(self.syntax.tags == "PROPN")

    @cached_property
    def verbal(self) -> Bools:
        return self._tokens_of(np.isin(self.syntax.tags, ("VERB", "AUX", "ADV")))

    def names(self) -> Iterator[tuple[int, int]]:
        """Named entities, and runs of proper nouns that depend on each other. They may overlap."""
        syntax = self.syntax
        joined = np.zeros(len(syntax) + 1, dtype=bool)  # joined[i]: word i continues a run
        proper = syntax.tags == "PROPN"
        inner = np.flatnonzero(proper & pick(proper, syntax.heads) & self.related("compound", "flat"))
        joined[expand(*(bound + 1 for bound in np.sort([inner, syntax.heads[inner]], axis=0)))[1]] = True
        starts = np.append(syntax.starts[proper & ~joined[:-1]], syntax.entities[:, 0])
        ends = np.append(syntax.ends[proper & ~joined[1:]], syntax.entities[:, 1])
        for first, last in zip(*(bound.tolist() for bound in self._analysis.touched(starts, ends)), strict=True):
            if last - first <= MAX_PHRASE_TOKENS:
                yield from self._trimmed(first, last)

    def noun_phrases(self) -> tuple[Ints, Ints]:
        """Each common noun alone and with each further modifier before it: bus, school bus, yellow school bus."""
        syntax = self.syntax
        nouns = firsts = np.flatnonzero(syntax.tags == "NOUN")
        modifies = self.related("compound", "amod", "flat")
        found = [(firsts, nouns)]
        for _ in range(_MOST_MODIFIERS):
            before = np.maximum(firsts - 1, 0)
            grows = modifies[before] & (syntax.heads[before] >= firsts) & (syntax.heads[before] <= nouns) & (firsts > 0)
            firsts, nouns = before[grows], nouns[grows]
            found.append((firsts, nouns))
        firsts, nouns = map(np.concatenate, zip(*found, strict=True))
        return self._analysis.touched(syntax.starts[firsts], syntax.ends[nouns])

    def heads(self, starts: Ints, ends: Ints) -> Ints:
        """For spans of characters, the word that attaches each to its sentence; MISSING for one without words."""
        syntax = self.syntax
        firsts, lasts = np.searchsorted(syntax.ends, starts, side="right"), np.searchsorted(syntax.starts, ends)
        span, word = expand(firsts, np.maximum(firsts, lasts))
        outward = (syntax.heads[word] < firsts[span]) | (syntax.heads[word] >= lasts[span])
        # Of several, a noun is taken, and the last.
        fitness = 4 * (syntax.tags[word] != "PUNCT") + 2 * outward + np.isin(syntax.tags[word], _NOMINAL)
        best = ranks(span, fitness << 32 | word) == 0
        heads = np.full(len(starts), MISSING)
        heads[span[best]] = word[best]
        return heads

    def head_words(self, heads: Ints, ends: Ints) -> list[tuple[str, str] | None]:
        """Each head as written, and its lemma. None for a flat name, where UD's head is only the first word."""
        syntax, text = self.syntax, self._analysis.text
        flat = count_within(self.related("flat"), heads.clip(0), np.searchsorted(syntax.starts, ends)) > 0
        return [
            None
            if head == MISSING or headless
            else (text[syntax.starts[head] : syntax.ends[head]], syntax.lemmas[head])
            for head, headless in zip(heads.tolist(), flat.tolist(), strict=True)
        ]

    def related(self, *relations: str) -> Bools:
        return np.isin(self._relations, relations)

    @cached_property
    def _relations(self) -> NDArray[np.str_]:
        """Without their subtypes."""
        names, inverse = np.unique(self.syntax.relations, return_inverse=True)
        return np.array([name.partition(":")[0] for name in names.tolist()], dtype=np.str_)[inverse]

    def _tokens_of(self, words: Bools) -> Bools:
        flags = np.zeros(len(self._analysis.tokens), dtype=bool)
        flags[expand(*self._analysis.touched(self.syntax.starts[words], self.syntax.ends[words]))[1]] = True
        return flags

    def _trimmed(self, first: int, last: int) -> Iterator[tuple[int, int]]:
        """Without article, honorific, possessive and stray punctuation, and within one paragraph."""
        analysis = self._analysis
        while first < last and (not self._solid[first] or (self._titles[first] and self._before_name(first, last))):
            first += 1
        while first < last and not self._solid[last - 1]:
            last -= 1
        if first < last and analysis.blocks[first] == analysis.blocks[last - 1]:
            # The stop of "U.S." is part of it.
            dotted = last - first > 2 and analysis.words[last - 2] == "." and analysis.words[last : last + 1] == ["."]
            yield first, last + (dotted and len(analysis.words[last - 1]) == 1)

    def _before_name(self, title: int, last: int) -> bool:
        """As in "Dr. Berg", and not in "Queen of Hearts"."""
        following = title + 1 + (self._analysis.words[title + 1 : title + 2] == ["."])
        return following < last and bool(self.proper[following])

    @cached_property
    def _titles(self) -> Bools:
        return among(self._analysis.tokens.keys, self._analysis.language.honorifics)

    @cached_property
    def _solid(self) -> Bools:
        worded = self._tokens_of(np.isin(self.syntax.tags, ("DET", "PART", "PUNCT", "ADP", "CCONJ"), invert=True))
        solid: Bools = worded & (self._analysis.tokens.kinds != PUNCTUATION)
        return solid

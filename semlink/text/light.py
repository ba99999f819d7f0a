"""The `light` analyser: tokens, sentences and dictionary lemmas, with nothing to download."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import Self

import numpy as np
from simplemma.strategies import DefaultDictionaryFactory

from semlink.arrays import Bools, Ints, distinct, run_starts
from semlink.languages import Language
from semlink.text.segments import segment
from semlink.text.syntax import Syntax
from semlink.text.tokens import IDEOGRAPH, LOWER, PUNCTUATION, UPPER, Tokens, code_points, phrase_keys, tokenise

# A line of this length that is not followed by a blank one was wrapped, and its sentence goes on.
WRAPPED_LINE_CHARACTERS = range(50, 133)

_FULL_STOP = frozenset(".")
_STOPS, _CLOSERS = frozenset(".!?…。"), frozenset("\"')]»")


@dataclass(frozen=True)
class Analysis:
    """A text and, for each of its tokens, what the analyser found."""

    text: str
    language: Language
    tokens: Tokens
    blocks: Ints  # paragraphs, headings and list items, which no name crosses
    sentences: Ints
    lemmas: Ints  # keys
    content: Bools  # neither punctuation nor a function word
    inner: Bools  # it continues a word, in a script with a token a character; the word's key is each one's lemma

    @cached_property
    def words(self) -> list[str]:
        return self.readings(self.tokens.starts, self.tokens.ends)

    def readings(self, starts: Ints, ends: Ints) -> list[str]:
        """What spans of characters say."""
        return [self.text[start:end] for start, end in zip(*_lists(starts, ends), strict=True)]

    @cached_property
    def initial(self) -> Bools:
        """The first word of a sentence or of a quotation, whose capital says nothing."""
        words = np.flatnonzero(self.tokens.kinds != PUNCTUATION)
        initial = np.zeros(len(self.tokens), dtype=bool)
        initial[words] = run_starts(self.sentences[words])
        initial[1:] |= among(self.tokens.keys[:-1], frozenset('":')) & (self.tokens.starts[1:] == self.tokens.ends[:-1])
        return initial

    def touched(self, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """The spans of tokens that spans of characters touch."""
        return np.searchsorted(self.tokens.ends, starts, side="right"), np.searchsorted(self.tokens.starts, ends)

    def with_sentences(self, syntax: Syntax) -> Self:
        """A parser's sentences, which also end where a paragraph does."""
        starts = np.diff(self.blocks, prepend=0) > 0
        firsts = self.touched(syntax.starts, syntax.ends)[0][1:][np.diff(syntax.sentences) > 0]
        starts[firsts[firsts < len(starts)]] = True
        return replace(self, sentences=np.cumsum(starts))


def analyse(text: str, language: Language) -> Analysis:
    tokens = tokenise(text)
    new_block = _block_starts(text, tokens)
    sentences = np.cumsum(new_block | _sentence_starts(tokens, language), dtype=np.int64)
    return Analysis(text, language, tokens, np.cumsum(new_block), sentences, *lemmatise(text, tokens, language))


def lemmatise(text: str, tokens: Tokens, language: Language) -> tuple[Ints, Bools, Bools]:
    """An analysis's `lemmas`, `content` and `inner`."""
    keys, inverse = distinct(tokens.keys)
    examples = np.empty(len(keys), dtype=np.int64)
    examples[inverse] = np.arange(len(tokens))
    spans = zip(*_lists(tokens.starts[examples], tokens.ends[examples]), strict=True)
    lemmas = lemma_keys([text[start:end].lower() for start, end in spans], language)
    lemmas, inner = lemmas[inverse], np.zeros(len(tokens), dtype=bool)
    functional = among(keys, language.function_words)[inverse]
    if language.segmented:
        inner, words = segment(text, tokens, language.code)
        lemmas, functional = np.where(tokens.kinds == IDEOGRAPH, words, lemmas), among(words, language.function_words)
    return lemmas, ~functional & (tokens.kinds != PUNCTUATION), inner


def lemma_keys(words: list[str], language: Language) -> Ints:
    """Of words in lower case."""
    return phrase_keys(lemmas_of(words, language))


def lemmas_of(words: list[str], language: Language) -> list[str]:
    return list(map(_lemmatiser(language.code), words))


@cache
def _lemmatiser(language_code: str) -> Callable[[str], str]:
    """The dictionary decodes at every look-up."""
    lemma_of = dictionary(language_code).get
    return lru_cache(maxsize=100_000)(lambda word: lemma_of(word, word))


@cache
def dictionary(language_code: str) -> Mapping[str, str]:
    """Word forms to lemmas; empty for a language that simplemma lacks."""
    try:
        return DefaultDictionaryFactory().get_dictionary(language_code)
    except ValueError:
        return {}


def among(keys: Ints, words: frozenset[str]) -> Bools:
    known = _keys_of(words)
    found: Bools = known[known[:-1].searchsorted(keys)] == keys
    return found


@cache
def _keys_of(words: frozenset[str]) -> Ints:
    return np.append(np.sort(phrase_keys(list(words))), 1)  # the key of no token, nor of padding


def _lists(starts: Ints, ends: Ints) -> tuple[list[int], list[int]]:
    return starts.tolist(), ends.tolist()


def _block_starts(text: str, tokens: Tokens) -> Bools:
    characters = code_points(text)
    line_ends = np.flatnonzero(characters == ord("\n" if "\n" in text else "\r"))
    lengths = np.diff(line_ends, prepend=-1)
    hard = (lengths < WRAPPED_LINE_CHARACTERS.start) | (lengths >= WRAPPED_LINE_CHARACTERS.stop)
    starts = np.zeros(len(tokens) + 1, dtype=bool)
    starts[np.searchsorted(tokens.starts, np.append(line_ends[hard], np.flatnonzero(characters == ord("\t"))))] = True
    starts[0] = False
    return starts[:-1]


def _sentence_starts(tokens: Tokens, language: Language) -> Bools:
    starts = np.zeros(len(tokens), dtype=bool)
    if len(tokens) < 2:
        return starts
    marks = np.flatnonzero(tokens.kinds[:-1] == PUNCTUATION)
    keys, before = tokens.keys[marks], np.maximum(marks - 1, 0)
    initial = (tokens.kinds[before] == UPPER) & (tokens.ends[before] - tokens.starts[before] == 1)
    abbreviated = among(keys, _FULL_STOP) & (initial | among(tokens.keys[before], language.abbreviations))
    # "in the U.S. The next day" does end a sentence, and "J. A. Berg" does not.
    after = marks + 1
    abbreviated &= ~among(tokens.keys[after], language.function_words) | (tokens.ends[after] - tokens.starts[after] < 2)
    following = after[among(keys, _STOPS) & ~abbreviated]
    closed = among(tokens.keys[following], _CLOSERS) & (tokens.starts[following] == tokens.ends[following - 1])
    following = np.minimum(following + closed, len(tokens) - 1)
    spaced = (tokens.starts[following] > tokens.ends[following - 1]) | (tokens.kinds[following] == IDEOGRAPH)
    starts[following[spaced & ((tokens.kinds[following] != LOWER) | ~(tokens.kinds == UPPER).any())]] = True
    return starts

"""How a mention is embedded in its sentence and its text, which speaks for its scope: features 15 to 28."""

from contextlib import suppress
from functools import cache

import numpy as np
from Stemmer import Stemmer

from semlink.arrays import MISSING, Bools, Floats, Ints, find, pick, ratio
from semlink.features.scene import Features, Scene
from semlink.languages import Language
from semlink.mentions.phrases import Phrases
from semlink.text.light import among, dictionary, lemma_keys
from semlink.text.tokens import phrase_keys

SYNTACTIC_FEATURES = ("premodified", "relative_clause", "subject", "modifies_argument", "passive_agent", "conjunction")


def embedding(scene: Scene) -> Features:
    analysis, mentions, index = scene.analysis, scene.mentions, scene.index
    heads = [form.head for form in mentions.forms]
    one_word = np.array([form.words == 1 for form in mentions.forms], dtype=bool)
    rarest = float(index.idf(np.zeros(1, dtype=np.int64))[0])
    begins, ends = (np.searchsorted(analysis.sentences, mentions.sentences, side) for side in ("left", "right"))
    features: Features = {
        "bias": np.ones(len(mentions)),
        "head_idf": index.word_idf(index.word_rows(lemma_keys(heads, analysis.language))) / rarest,
        "proper_name": mentions.name,
        "single_noun": one_word & ~mentions.name,
        "abbreviation": _abbreviated(scene),
        "sentence_position": 1 - ratio(mentions.firsts - begins, ends - begins),
        "focusing_adverb": _after_focusing_adverb(scene),
        "morphological_ties": _morphological_ties(scene, heads),
        "text_position": 1 - ratio(mentions.starts, len(analysis.text)),
    }
    if mentions.phrases is None:
        return features | dict.fromkeys(SYNTACTIC_FEATURES, np.zeros(len(mentions)))
    return features | _syntactic(mentions.phrases, mentions.heads, mentions.starts)


def _abbreviated(scene: Scene) -> Bools:
    """Its full stop may be part of the mention, or follow it."""
    analysis, mentions = scene.analysis, scene.mentions
    ends = mentions.ends.tolist()
    inside, after = (np.array([analysis.text.startswith(".", end + at) for end in ends], dtype=bool) for at in (-1, 0))
    known = pick(among(analysis.tokens.keys, analysis.language.abbreviations), mentions.lasts - 1)
    abbreviated: Bools = inside | (after & known)
    return abbreviated


def _after_focusing_adverb(scene: Scene) -> Bools:
    keys, language, before = scene.analysis.tokens.keys, scene.analysis.language, scene.mentions.firsts - 1
    before = before - pick(among(keys, language.articles), before)
    return pick(among(keys, language.focusing_adverbs), before)


def _morphological_ties(scene: Scene, heads: list[str]) -> Floats:
    """From how often the stem of the head occurs: 0 for once, a half for twice, and towards 1."""
    analysis = scene.analysis
    content = np.flatnonzero(analysis.content)
    _, examples, counts = np.unique(analysis.lemmas[content], return_index=True, return_counts=True)
    words = [analysis.words[token].lower() for token in content[examples].tolist()]
    stems = _stems(words + heads, analysis.language)
    distinct, stem = np.unique(stems[: len(words)], return_inverse=True)
    occurrences = pick(np.bincount(stem, counts), find(distinct, stems[len(words) :]))
    ties: Floats = 1 - 1 / occurrences.clip(1)
    return ties


def _stems(words: list[str], language: Language) -> Ints:
    lemma_of = dictionary(language.code).get
    lemmas = [lemma_of(word, word).lower() for word in words]
    stemmer = _stemmer(language.code)
    return phrase_keys(stemmer.stemWords(lemmas) if stemmer else lemmas)


@cache
def _stemmer(language_code: str) -> Stemmer | None:
    with suppress(KeyError):
        return Stemmer(language_code)
    return None


def _syntactic(phrases: Phrases, heads: Ints, starts: Ints) -> Features:
    syntax = phrases.syntax
    places = np.arange(len(syntax))

    def governs(dependents: Bools) -> Bools:
        return np.isin(places, syntax.heads[dependents])

    # Only an adjective outside the mention modifies it: "red" is part of "Red Cross".
    adjectives = np.flatnonzero(phrases.related("amod") & (syntax.heads > places))
    earliest = np.full(len(syntax), np.iinfo(np.int64).max)
    np.minimum.at(earliest, syntax.heads[adjectives], syntax.starts[adjectives])
    argument = phrases.related("nsubj", "obj", "iobj", "obl")
    premodifier = phrases.related("amod", "compound", "nmod") & (syntax.heads > places)
    of_words = {
        "relative_clause": governs(syntax.relations == "acl:relcl"),
        "subject": phrases.related("nsubj"),
        "modifies_argument": premodifier & pick(argument, syntax.heads),
        "passive_agent": syntax.relations == "obl:agent",
        "conjunction": phrases.related("conj") | governs(phrases.related("conj")),
    }
    premodified = (heads != MISSING) & (pick(earliest, heads) < starts)
    return {"premodified": premodified, **{name: pick(flags, heads) for name, flags in of_words.items()}}

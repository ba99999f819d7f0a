"""Features of the title and the mention as strings: how alike they are (§4.1), and where each appears (§4.2)."""

import numpy as np

from semlink.arrays import MISSING, Bools, Ints, expand, group_sums
from semlink.features.scene import Features
from semlink.features.zhou.bags import Bags, overlap, phrase_terms
from semlink.features.zhou.comparison import Comparison
from semlink.features.zhou.texts import Field
from semlink.inventory.generated import content_lemmas
from semlink.languages import Language
from semlink.text.tokens import code_points, fold, phrase_keys
from semlink.wiki.wikitext import without_qualifier


def surface(comparison: Comparison) -> Features:
    scene = comparison.scene
    distinct, inverse = scene.distinct
    owners = scene.candidates.mentions[distinct].tolist()
    whole = scene.index.titles_of(scene.candidates.concepts[distinct])
    bare, written = list(map(without_qualifier, whole)), [scene.mentions.spellings[at] for at in owners]
    acronyms = [scene.mentions.forms[at].acronym for at in owners]
    keys, pairs, language = phrase_keys(written), np.arange(len(distinct)), scene.index.language
    folded_bare, folded = list(map(fold, bare)), list(map(fold, written))
    words = overlap(_lemmas(written, language), pairs, _lemmas(bare, language), pairs).dice
    features = {
        "title_equal": keys == phrase_keys(whole),
        "bare_title_equal": keys == phrase_keys(bare),
        "title_acronym": np.array(list(map(_abbreviates, acronyms, bare))),
        "title_contains": np.array([one in other for one, other in zip(folded, folded_bare, strict=True)]),
        "letter_dice": overlap(_letter_pairs(folded), pairs, _letter_pairs(folded_bare), pairs).dice,
        "word_jaccard": words / (2 - words),
    }
    return {name: values[inverse] for name, values in features.items()}


def appearance(comparison: Comparison) -> Features:
    scene = comparison.scene
    mentions, owners = scene.mentions, scene.candidates.mentions
    concepts, inverse = np.unique(scene.candidates.concepts, return_inverse=True)
    whole = scene.index.titles_of(concepts)
    bare = list(map(without_qualifier, whole))
    qualifiers = [title.removeprefix(rest).strip(" ,()") for title, rest in zip(whole, bare, strict=True)]
    title, qualifier = (phrase_terms(phrase_keys(some))[inverse] for some in (bare, qualifiers))
    firsts, terms = comparison.phrases
    occurrences = np.sort(terms << 32 | firsts)

    def appears(sought: Ints, first: Ints | int = 0, last: Ints | int = 2**31) -> Bools:
        before, until = (np.searchsorted(occurrences, (sought << 32) + bound) for bound in (first, last))
        found: Bools = until > before
        return found

    candidate, tokens = expand(mentions.firsts[owners], mentions.lasts[owners])
    content = scene.analysis.content[tokens]
    candidate, words = candidate[content], comparison.words[tokens[content]]

    def has_mention(field: Field) -> Bools:
        lacking = comparison.of_concepts(field).locate(comparison.bag[candidate], words) == MISSING
        found: Bools = comparison.has_text & (group_sums(candidate, lacking, len(owners)) == 0)
        return found

    return {
        "title_appears": appears(title) & (title != comparison.mention_terms),
        "qualifier_appears": appears(qualifier),
        "qualifier_near": appears(qualifier, *(bound[owners] for bound in comparison.window_bounds)),
        "mention_in_lead": has_mention(Field.LEAD),
        "mention_in_whole": has_mention(Field.WHOLE),
    }


def _abbreviates(acronym: str, title: str) -> bool:
    """By the title's capitals, or by the initials of all its words: WTO, and DoD."""
    return bool(acronym) and acronym in (
        fold("".join(filter(str.isupper, title))),
        fold("".join(word[0] for word in title.split())),
    )


def _lemmas(texts: list[str], language: Language) -> Bags:
    owners, lemmas = content_lemmas(texts, language)
    return Bags.counted(owners, phrase_terms(lemmas), len(texts))


def _letter_pairs(texts: list[str]) -> Bags:
    letters = code_points("".join(texts)).astype(np.int64)
    owners = np.repeat(np.arange(len(texts)), np.array(list(map(len, texts)), dtype=np.int64))
    inner = np.flatnonzero(np.diff(owners) == 0)
    return Bags.counted(owners[inner], phrase_terms(letters[inner] << 16 ^ letters[inner + 1]), len(texts))

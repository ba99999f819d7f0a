"""Which spans of a text are mentions: its names, and the aliases that the wiki tends to link (thesis §6.2)."""

import re

import numpy as np

from semlink.arrays import MISSING, Bools, Floats, Ints, count_within, expand, pick, run_starts
from semlink.inventory.index import Index
from semlink.inventory.lexicon import Matches
from semlink.mentions.names import Casing
from semlink.mentions.phrases import Phrases
from semlink.mentions.runs import FEWEST_SIGHTINGS, Runs, Span
from semlink.text.light import Analysis, among
from semlink.text.tokens import DIGIT, IDEOGRAPH, LOWER, PUNCTUATION, UPPER, span_keys

MOST_REPEATS_IN_A_ROW = 100
LEAST_KEYPHRASENESS = 0.05
THESIS_KEYPHRASENESS = 0.1
LEAST_NOUN_KEYPHRASENESS = 0.01  # for what a parser calls a noun phrase: "knee" passes, and "end" does not
# For an alias that the wiki capitalises and the text does not: "oslo" passes, and most song titles do not.
LEAST_KEYPHRASENESS_WITHOUT_CAPITALS = 0.3
FEWEST_LINKS_WITHOUT_CAPITALS = 10  # where all its words are common ones: "statue of liberty", and not "beautiful day"
LEAST_KEYPHRASENESS_AROUND_A_NAME = 0.25  # "mainland China" passes, and "city of Toronto" does not

# Of the web and of e-mail. Text in a script without spaces may follow directly.
_ADDRESS = re.compile(r"(?:\b[a-z]{3,5}://|\bwww\.)[!-~]+|(?<![\w.+-])[\w.+-]*@[\w.-]+", re.ASCII)


def keyphraseness(index: Index, aliases: Ints) -> Floats:
    """The share of the articles with an alias that link it. Being a concept's own name counts as one link."""
    linked, seen, canonical = (pick(index.aliases[column], aliases) for column in ("linked", "seen", "canonical"))
    shares: Floats = (linked + canonical) / (seen + 1)
    return shares


def spot(
    analysis: Analysis, casing: Casing, phrases: Phrases | None, index: Index, taken: Bools, least_keyphraseness: float
) -> list[Span]:
    """Spans of tokens, in order, that overlap neither each other nor a taken token. The longest wins."""
    matches = index.lexicon.search(analysis.tokens.keys)
    firsts, lasts = matches.firsts, matches.lasts
    strength = keyphraseness(index, matches.aliases)
    runs = Runs(analysis, casing, index, matches, strength)
    names = runs.names(_runs(casing, phrases))
    inside_name = np.append(analysis.inner, False)  # or inside a word
    for first, last in names:
        inside_name[first + 1 : last] = True
    meaningful = _meaningful(analysis, casing)
    wanted = _well_formed(analysis, casing, firsts, lasts) & ~inside_name[firsts] & ~inside_name[lasts]
    titled = (lasts - firsts > 1) & casing.chosen[lasts - 1] & (strength >= LEAST_KEYPHRASENESS_WITHOUT_CAPITALS)
    wanted &= (count_within(meaningful, firsts, lasts) > 0) | (titled & ~_dated(analysis)[lasts - 1])  # "The Who"
    capitalised = count_within(casing.proper | casing.chosen, firsts, lasts) > 0
    named = capitalised | (count_within(_always_capitalised(analysis, casing, index), firsts, lasts) > 0)
    wanted &= _likely(index, matches.aliases, strength, named, least_keyphraseness)
    misread = _only_a_phrase(analysis, casing, index, matches) | _loose(analysis, casing, index, matches, strength)
    wanted &= ~misread | index.aliases["own"][matches.aliases]
    wanted &= ~(runs.title[firsts] & (lasts - firsts == 1) & np.append(casing.proper, False)[lasts])
    if phrases:  # "leads" is an alias, and here a verb
        wanted &= capitalised | ~phrases.verbal[lasts - 1] | (lasts - firsts > 1)

    pool = list(zip(firsts[wanted].tolist(), lasts[wanted].tolist(), strength[wanted].tolist(), strict=True))
    pool += [(first, last, 0.0) for first, last in names if meaningful[first:last].any()]
    if phrases:
        pool += _noun_phrases(analysis, casing, phrases, index, meaningful, inside_name)
    used = bytearray((taken | _filler(analysis.tokens.keys) | _addresses(analysis)).tobytes())
    spans = []
    for first, last, _ in sorted(pool, key=lambda span: (span[0] - span[1], -span[2], span[0])):
        if not any(used[first:last]):
            used[first:last] = b"\1" * (last - first)
            spans.append((first, last))
    return [(first, last + _takes_stop(analysis, first, last, used)) for first, last in sorted(spans)]


def _takes_stop(analysis: Analysis, first: int, last: int, used: bytearray) -> bool:
    dotted = last - first > 1 and analysis.words[last - 1].lower() in analysis.language.dotted_suffixes
    return dotted and analysis.text.startswith(".", analysis.tokens.ends[last - 1]) and not used[last]


def _runs(casing: Casing, phrases: Phrases | None) -> list[Span]:
    """Where capitals and a parser disagree, the capitals are right more often: "Prime Minister Ada Berg" is no name."""
    names = list(casing.names())
    if phrases is None:
        return names
    cased = {token for first, last in names for token in range(first, last)}
    parsed = [(first, last) for first, last in phrases.names() if cased.isdisjoint(range(first, last))]
    return sorted({*names, *((first, last) for first, last in parsed if not casing.common[first:last].all())})


def _only_a_phrase(analysis: Analysis, casing: Casing, index: Index, matches: Matches) -> Bools:
    """The wiki capitalises it, and here its words are everyday ones: "a beautiful day", "to miss England"."""
    firsts, lasts, lower = matches.firsts, matches.lasts, analysis.tokens.kinds == LOWER
    dated, everyday = _dated(analysis), casing.common | ~analysis.content
    plain = count_within((casing.chosen | ~everyday) & ~dated & analysis.content, firsts, lasts) == 0
    plain &= count_within(lower & analysis.content, firsts, lasts) > 0
    if not (casing.chosen & analysis.content).any():  # this writer may not capitalise names
        plain &= index.aliases["linked"][matches.aliases] < FEWEST_LINKS_WITHOUT_CAPITALS
        plain &= index.aliases["seen"][matches.aliases] > index.aliases["linked"][matches.aliases]
    halved = lower[firsts] & everyday[firsts] & casing.chosen[lasts - 1]
    halved &= index.aliases["linked"][matches.aliases] < FEWEST_LINKS_WITHOUT_CAPITALS
    phrase: Bools = _usually_capitalised(index, matches.aliases) & (plain | halved)
    return phrase


def _loose(analysis: Analysis, casing: Casing, index: Index, matches: Matches, strength: Floats) -> Bools:
    """A name with words that the wiki mostly leaves out of the link: "city of Toronto", "Sir Alex Ferguson"."""
    firsts, lasts, lower = matches.firsts, matches.lasts, analysis.tokens.kinds == LOWER
    lower &= ~(among(analysis.tokens.keys, analysis.language.name_particles) & analysis.content)  # "de Gaulle"
    padded = (lower[firsts] | lower[lasts - 1]) & (count_within(casing.proper & ~casing.common, firsts, lasts) > 0)
    titled = np.flatnonzero(casing.honorific[firsts] & (lasts - firsts > 2))
    titled = titled[casing.given_name[firsts[titled] + 1]]
    bare = index.lexicon.aliases(span_keys(analysis.tokens.keys, firsts[titled] + 1, lasts[titled]))
    loose: Bools = padded & (strength < LEAST_KEYPHRASENESS_AROUND_A_NAME)
    loose[titled] |= pick(index.aliases["linked"], bare) > index.aliases["linked"][matches.aliases[titled]]
    return loose


def _always_capitalised(analysis: Analysis, casing: Casing, index: Index) -> Bools:
    """Words such as "york", which are names however they are typed."""
    capitals = pick(index.words["capitalised"], index.word_rows(analysis.lemmas))
    always: Bools = (capitals >= FEWEST_SIGHTINGS) & ~casing.common & analysis.content & ~_dated(analysis)
    return always


def _addresses(analysis: Analysis) -> Bools:
    inside = np.zeros(len(analysis.tokens), dtype=bool)
    spans = np.array([found.span() for found in _ADDRESS.finditer(analysis.text)], dtype=np.int64).reshape(-1, 2)
    inside[expand(*analysis.touched(*spans.T))[1]] = True
    return inside


def _noun_phrases(
    analysis: Analysis, casing: Casing, phrases: Phrases, index: Index, meaningful: Bools, inside_name: Bools
) -> list[tuple[int, int, float]]:
    """Those that the wiki knows as common nouns, as they stand or with their head's lemma."""
    firsts, lasts = phrases.noun_phrases()
    whole = (lasts > firsts) & meaningful[lasts - 1] & ~inside_name[firsts] & ~inside_name[lasts]
    firsts, lasts = firsts[whole], lasts[whole]
    singular = analysis.tokens.keys.copy()
    singular[lasts - 1] = analysis.lemmas[lasts - 1]
    written, lemmatised = (
        index.lexicon.aliases(span_keys(keys, firsts, lasts)) for keys in (analysis.tokens.keys, singular)
    )
    aliases = np.where(written != MISSING, written, lemmatised)
    firsts, lasts, aliases = (column[aliases != MISSING] for column in (firsts, lasts, aliases))
    strength = keyphraseness(index, aliases)
    wanted = _likely(index, aliases, strength, np.zeros(len(aliases), dtype=bool), LEAST_NOUN_KEYPHRASENESS)
    wanted &= ~_only_a_phrase(analysis, casing, index, Matches(firsts, lasts, aliases))
    return list(zip(firsts[wanted].tolist(), lasts[wanted].tolist(), strength[wanted].tolist(), strict=True))


def _filler(keys: Ints) -> Bools:
    """A word that only repeats the one before it, again and again, mentions nothing new."""
    places = np.arange(len(keys))
    filler: Bools = places - np.maximum.accumulate(places * run_starts(keys)) >= MOST_REPEATS_IN_A_ROW
    return filler


def _dated(analysis: Analysis) -> Bools:
    dated: Bools = among(analysis.tokens.keys, analysis.language.calendar_words) | (analysis.tokens.kinds == DIGIT)
    return dated


def _meaningful(analysis: Analysis, casing: Casing) -> Bools:
    tokens = analysis.tokens
    aside = among(tokens.keys, analysis.language.asides)
    short = tokens.ends - tokens.starts == 1
    number = (tokens.kinds == DIGIT) | (short & (tokens.kinds == UPPER))
    numbered = np.roll(number, -1) | np.roll(among(tokens.keys, frozenset(".")), -1) & np.roll(
        tokens.kinds == DIGIT, -2
    )
    aside |= among(tokens.keys, analysis.language.labels) & numbered  # "Section 4", "Fig. 2"
    letter = short & (tokens.kinds != IDEOGRAPH) & ~casing.proper
    meaningful: Bools = (analysis.content | casing.proper) & ~_dated(analysis) & ~aside & ~letter
    return meaningful


def _well_formed(analysis: Analysis, casing: Casing, firsts: Ints, lasts: Ints) -> Bools:
    tokens = analysis.tokens
    edge = analysis.content | casing.proper | casing.chosen
    opens = edge[firsts] | ((tokens.kinds[firsts] != PUNCTUATION) & casing.chosen[lasts - 1] & analysis.initial[firsts])
    # C++ and U.S. end in punctuation; "Oslo." does not.
    short = tokens.ends - tokens.starts == 1
    closes = edge | among(tokens.keys, frozenset("+#"))
    closes |= among(tokens.keys, frozenset(".")) & np.roll(short & casing.proper, 1) & np.roll(short, 2)
    formed: Bools = opens & closes[lasts - 1] & (analysis.blocks[firsts] == analysis.blocks[lasts - 1])
    formed &= (lasts - firsts > 1) | ~short[firsts] | (tokens.kinds[firsts] == IDEOGRAPH)
    return formed


def _usually_capitalised(index: Index, aliases: Ints) -> Bools:
    usually: Bools = index.senses["capitalised"][index.senses["owner"][aliases]] > 0.9
    return usually


def _likely(index: Index, aliases: Ints, strength: Floats, capitalised: Bools, least_strength: float) -> Bools:
    lacking = _usually_capitalised(index, aliases) & ~capitalised
    least = np.where(lacking, LEAST_KEYPHRASENESS_WITHOUT_CAPITALS, least_strength)
    attested = index.aliases["canonical"][aliases] | (index.aliases["linked"][aliases] > 1)
    likely: Bools = (attested & (strength >= least)) | index.aliases["own"][aliases]
    return likely

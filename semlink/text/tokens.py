"""Text to tokens, and tokens to 64-bit keys, in array operations.

A key ignores case, accents, whether a Han character is simplified, the style of quotes and dashes, and spaces beside
punctuation. Ingest and linking share this one definition, so a name is found in text exactly as it was counted in the
wiki. Keys are stored: changing how they are made is a change of format.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from opencc import OpenCC

from semlink.arrays import Ints, expand

# Kinds of character. A token has the kind of its first character. From LOWER on, neighbours join into one token.
SPACE, SILENT, PUNCTUATION, IDEOGRAPH, LOWER, UPPER, DIGIT, CASELESS = range(8)
MAX_PHRASE_TOKENS = 12  # of a name that is spotted by its capitals
MAX_ALIAS_TOKENS = 24  # where each character is a token, names have more; longer ones are only looked up when given

_Hashes = NDArray[np.uint64]
_CHARACTER_BASE, _TOKEN_BASE = 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F
_PLAIN = dict.fromkeys("‘’ʼ`´", "'") | dict.fromkeys("“”„", '"') | dict.fromkeys("‐‑‒–—−", "-") | {"ς": "σ"}
_SILENT = frozenset((0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFE0F, 0xFEFF, *range(0x300, 0x370)))
# Scripts written without spaces have a token a character.
_UNSPACED = ((0xE00, 0xF00), (0x1780, 0x1800), (0x3040, 0x3100), (0x3400, 0xA000), (0xF900, 0xFB00), (0x20000, 0x32000))


@dataclass(frozen=True)
class Tokens:
    starts: Ints
    ends: Ints
    kinds: Ints
    keys: Ints

    def __len__(self) -> int:
        return len(self.starts)


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.uint32)


def tokenise(text: str) -> Tokens:
    kind_of, value_of = _character_tables()
    characters = code_points(text)
    kinds = kind_of.take(characters)
    offsets = None
    if (kinds == SILENT).any():
        offsets = np.append(np.flatnonzero(kinds != SILENT), len(text))
        characters, kinds = characters[offsets[:-1]], kinds[offsets[:-1]]
    joins = np.zeros(len(kinds) + 1, dtype=bool)  # joins[i]: character i continues a token
    joins[1:-1] = (kinds[1:] >= LOWER) & (kinds[:-1] >= LOWER)
    visible = kinds != SPACE
    starts, ends = (visible > joins[:-1]).nonzero()[0], (visible > joins[1:]).nonzero()[0] + 1
    # A polynomial over the whole text, shifted back to each token's start. Spaces add nothing.
    powers, inverse_powers = _powers(_CHARACTER_BASE, len(characters))
    running = value_of.take(characters)
    running *= powers
    sums = running.cumsum(out=running)[ends - 1]
    sums[1:] -= sums[:-1]
    keys = _mix(sums * inverse_powers[starts]).view(np.int64)
    if offsets is None:
        return Tokens(starts, ends, kinds[starts], keys)
    return Tokens(offsets[starts], offsets[ends], kinds[starts], keys)


def span_keys(token_keys: Ints, firsts: Ints, lasts: Ints) -> Ints:
    """The key of each phrase `tokens[first:last]`. One token's phrase has that token's key."""
    powers, inverse_powers = _powers(_TOKEN_BASE, len(token_keys) + 1)
    sums = np.zeros(len(token_keys) + 1, dtype=np.uint64)
    (token_keys.view(np.uint64) * powers[:-1]).cumsum(out=sums[1:])
    keys: Ints = ((sums[lasts] - sums[firsts]) * inverse_powers[firsts]).view(np.int64)
    return keys


def longer_keys(keys: Ints, length: int, following: Ints) -> Ints:
    """The keys of phrases of this many tokens, each with one more token."""
    longer: Ints = keys + following * _powers(_TOKEN_BASE, length + 1)[0].view(np.int64)[length]
    return longer


def phrase_keys(phrases: Sequence[str]) -> Ints:
    """The key of each phrase; 0 for one without tokens."""
    return span_keys(*_tokenise_each(phrases))


def prefix_keys(phrases: Sequence[str]) -> tuple[Ints, Ints]:
    """The proper beginnings of each phrase, which tell a search when to read on: (phrases, keys)."""
    keys, firsts, lasts = _tokenise_each(phrases)
    short = np.flatnonzero((lasts - firsts <= MAX_ALIAS_TOKENS) & (lasts > firsts))
    phrase, ends = expand(firsts[short] + 1, lasts[short])
    return short[phrase], span_keys(keys, firsts[short][phrase], ends)


def fold(text: str) -> str:
    """Text as its key sees it, still readable."""
    if text.isascii():
        return text.lower()
    return "".join(_fold(character) for character in simplified(text) if ord(character) not in _SILENT)


def simplified(text: str) -> str:
    """Character by character, so that offsets hold."""
    return text.translate(_simplifications())


@cache
def _simplifications() -> dict[int, int]:
    written = [chr(point) for point in range(0x3400, 0xA000)]
    converted = OpenCC("t2s").convert(" ".join(written)).split(" ")
    return {ord(one): ord(other) for one, other in zip(written, converted, strict=True) if one != other}


def _tokenise_each(phrases: Sequence[str]) -> tuple[Ints, Ints, Ints]:
    tokens = tokenise(" ".join(phrases))
    offsets = np.fromiter(accumulate(map(len, phrases), initial=0), np.int64) + np.arange(len(phrases) + 1)
    bounds = tokens.starts.searchsorted(offsets)
    return tokens.keys, bounds[:-1], bounds[1:]


def _fold(character: str) -> str:
    plain = _PLAIN.get(character, character)
    base = [part for part in unicodedata.normalize("NFKD", plain.lower()) if ord(part) not in _SILENT]
    return base[0] if len(base) == 1 else plain.lower()[0]


def _kind(character: str) -> int:
    category = unicodedata.category(character)
    if ord(character) in _SILENT:
        return SILENT
    if character.isspace() or category == "Cc":
        return SPACE
    if category[0] in "LM" and character != "ʼ":
        return UPPER if category in ("Lu", "Lt") else LOWER if category == "Ll" else CASELESS
    return DIGIT if category == "Nd" else PUNCTUATION


@cache
def _character_tables() -> tuple[NDArray[np.uint8], _Hashes]:
    kinds = np.full(0x110000, PUNCTUATION, dtype=np.uint8)
    folded = np.arange(0x110000, dtype=np.uint64)
    for start, end in ((0, 0x3100), (0xA000, 0xAC00), (0xFB00, 0x10000)):
        kinds[start:end] = [_kind(chr(point)) for point in range(start, end)]
        folded[start:end] = [ord(_fold(chr(point))) for point in range(start, end)]
    folded[list(_simplifications())] = list(_simplifications().values())
    kinds[0xAC00:0xD7A4] = CASELESS  # Hangul
    for start, end in _UNSPACED:
        kinds[start:end] = IDEOGRAPH
    values = _mix(folded + np.uint64(1))
    values[kinds == SPACE] = 0
    return kinds, values


def _mix(values: _Hashes) -> _Hashes:
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        values = (values ^ (values >> np.uint64(31))) * np.uint64(multiplier)
    return values ^ (values >> np.uint64(29))


_known_powers: dict[int, _Hashes] = {}


def _powers(base: int, count: int) -> tuple[_Hashes, _Hashes]:
    """The first powers of an odd number and of its inverse, modulo 2**64."""
    known = _known_powers.get(base)
    if known is None or known.shape[1] < count:
        factors = np.array([[base], [pow(base, -1, 2**64)]], dtype=np.uint64).repeat(count + count // 4 + 1, axis=1)
        factors[:, 0] = 1
        known = _known_powers[base] = np.cumprod(factors, axis=1)
    return known[0, :count], known[1, :count]

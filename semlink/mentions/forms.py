"""The forms of a mention's text that look-up and the pair formulas compare."""

import re
from dataclasses import dataclass
from functools import lru_cache

from semlink.languages import Language
from semlink.text.light import dictionary
from semlink.text.tokens import fold

_WORD = re.compile(r"[^\W_]+")
_LONGEST_ACRONYM = 8


@dataclass(frozen=True)
class Forms:
    lemma: str  # folded words with single spaces; a name's words are not lemmatised
    head: str
    words: int
    acronym: str  # "un" for "U.N."; empty if the text is no acronym
    initials: str  # "un" for "United Nations"; empty for one word
    lookups: tuple[str, ...]  # to try in turn when the text itself is no alias


@lru_cache(maxsize=100_000)
def forms_of(text: str, language: Language, *, name: bool, parsed_head: tuple[str, str] | None = None) -> Forms:
    """`parsed_head` is the syntactic head as written, and its lemma."""
    bare = re.sub(language.possessive, "", text.strip())
    written = _WORD.findall(fold(bare) if not bare.isascii() else bare) or [" ".join(text.split())]
    if len(written) > 1 and written[0].lower() in language.articles:
        written = written[1:]
        bare = bare.split(maxsplit=1)[-1]
    words = [word.lower() for word in written]
    head, lemmatised = _head(words, language, parsed_head)
    singular = [*words[:head], lemmatised, *words[head + 1 :]]
    if not name:
        words = singular
    letters = bare.replace(".", "")
    is_acronym = letters.isalnum() and 1 < len(letters) <= _LONGEST_ACRONYM and any(map(str.isupper, letters[1:]))
    is_acronym &= sum(map(str.isupper, letters)) >= sum(map(str.islower, letters))  # PhD, and not McQueen
    initials = "".join(word[:1] for word in words if word not in language.function_words) if len(words) > 1 else ""
    return Forms(
        lemma=" ".join(words) + re.sub(r"[^+#]", "", bare[-2:]),  # C is not C++
        head=words[head],
        words=len(words),
        acronym=fold(letters) if is_acronym and language.acronyms else "",
        initials=initials if language.acronyms else "",
        lookups=(bare, " ".join(singular), "".join(written), "".join(singular)),
    )


def _head(words: list[str], language: Language, parsed: tuple[str, str] | None) -> tuple[int, str]:
    """Its place and lemma. Without a parse it is the last word before any preposition. It is never a suffix: Inc."""
    head = next((at for at, word in enumerate(words) if at and word in language.name_prepositions), len(words)) - 1
    written, lemma = ("".join(_WORD.findall(fold(text))[-1:]) for text in parsed or ("", ""))
    if written in words and words[head] != written:
        head = words.index(written)
    while head and words[head] in language.name_suffixes:
        head -= 1
    unlisted = lemma if lemma and words[head] == written else words[head]
    return head, dictionary(language.code).get(words[head], unlisted).lower()

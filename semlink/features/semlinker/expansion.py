"""Query expansion (§5.3). Both steps give each mention another mention, or else itself."""

import re
from itertools import pairwise

import numpy as np

from semlink.arrays import MISSING, Ints, pick
from semlink.mentions.finding import Mentions
from semlink.mentions.nesting import enclosing

_OPENING_BRACKET = re.compile(r'\s*\(["“]?')


def longer_names(mentions: Mentions) -> Ints:
    """The name that a mention is a part of, where it stands."""
    names = np.flatnonzero(mentions.name)
    outer = enclosing(mentions.firsts, mentions.lasts, mentions.firsts[names], mentions.lasts[names])
    return np.where(outer == MISSING, np.arange(len(mentions)), pick(names, outer))


def long_forms(mentions: Mentions, text: str) -> Ints:
    """What an acronym stands for: its neighbour across a bracket, or else the first name with those initials."""
    forms = mentions.forms
    found: dict[str, int] = {}
    for before, after in pairwise(np.unique(longer_names(mentions)).tolist()):
        if _OPENING_BRACKET.fullmatch(text, mentions.ends[before], mentions.starts[after]):
            for short, long in ((before, after), (after, before)):
                if forms[long].words > 1 and _abbreviates(forms[short].acronym, forms[long].lemma):
                    found.setdefault(forms[short].acronym, long)
    for at in np.flatnonzero(mentions.name).tolist():
        if forms[at].initials and not forms[at].acronym:
            found.setdefault(forms[at].initials, at)
    return np.array([found.get(form.acronym, at) for at, form in enumerate(forms)], dtype=np.int64)


def _abbreviates(acronym: str, lemma: str) -> bool:
    """They start alike, and the letters come in order. "Oslo Harbour (NRK)" is a dateline."""
    rest = iter(lemma)
    return acronym[:1] == lemma[:1] and all(letter in rest for letter in acronym)

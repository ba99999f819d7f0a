"""Spans of tokens inside longer ones."""

import numpy as np

from semlink.arrays import MISSING, Ints, expand, pick, ranks


def enclosing(firsts: Ints, lasts: Ints, outer_firsts: Ints, outer_lasts: Ints) -> Ints:
    """For each span, the longest outer span at its first token, if that has all its tokens and more. Else MISSING."""
    lengths = outer_lasts - outer_firsts
    spans, tokens = expand(outer_firsts, outer_lasts)
    longest = ranks(tokens, lengths[spans]) == 0
    covering = np.full(max(firsts.max(initial=0), tokens.max(initial=0)) + 1, MISSING)
    covering[tokens[longest]] = spans[longest]
    outer = covering[firsts]
    return np.where((pick(outer_lasts, outer) >= lasts) & (pick(lengths, outer) > lasts - firsts), outer, MISSING)

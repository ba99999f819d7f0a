"""Finding every alias in a stream of tokens."""

from dataclasses import dataclass

import numpy as np

from semlink.arrays import MISSING, Ints, distinct, find, pick
from semlink.inventory.columns import Columns
from semlink.text.tokens import MAX_ALIAS_TOKENS, longer_keys


@dataclass(frozen=True)
class Matches:
    firsts: Ints
    lasts: Ints
    aliases: Ints


class Lexicon:
    """A trie flattened to the sorted keys of all aliases and of their beginnings. An alias is known by its row."""

    def __init__(self, phrases: Columns) -> None:
        self._keys, self._aliases, self._continues = phrases["key"], phrases["alias"], phrases["continues"]

    def aliases(self, keys: Ints) -> Ints:
        return pick(self._aliases, find(self._keys, keys), MISSING)

    def search(self, token_keys: Ints) -> Matches:
        """All matches, overlapping ones too."""
        keys, inverse = distinct(token_keys)
        firsts, phrases, found = np.arange(len(token_keys)), find(self._keys, keys)[inverse], []
        for length in range(1, MAX_ALIAS_TOKENS + 1):
            known = (phrases != MISSING).nonzero()[0]
            firsts, phrases = firsts[known], phrases[known]
            aliases = self._aliases[phrases]
            whole = (aliases != MISSING).nonzero()[0]
            found.append((firsts[whole], firsts[whole] + length, aliases[whole]))
            going_on = (self._continues[phrases] & (firsts + length < len(token_keys))).nonzero()[0]
            if not len(firsts := firsts[going_on]):
                break
            phrases = find(self._keys, longer_keys(self._keys[phrases[going_on]], length, token_keys[firsts + length]))
        return Matches(*(np.concatenate(column) for column in zip(*found, strict=True)))

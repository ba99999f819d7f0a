"""What the ranker's mentions borrow where their own alias says too little: other names' candidates, and fame."""

from dataclasses import replace

import numpy as np

from semlink.arrays import MISSING, Bools, Floats, Ints, expand, group_sums, ranks
from semlink.inventory.index import Index
from semlink.mentions.candidates import Candidates
from semlink.mentions.finding import Mentions
from semlink.mentions.widening import Origin
from semlink.text.tokens import Tokens, span_keys

MOST_OF_FULLER, MOST_OF_PART = 3, 2


def from_fuller_names(candidates: Candidates, mentions: Mentions) -> Candidates:
    """A short name gets the first candidates of its fuller name."""
    fuller = mentions.fuller.mentions
    short = np.flatnonzero((fuller != MISSING) & ~candidates.closed)
    starts, ends = (np.searchsorted(candidates.mentions, fuller[short], side) for side in ("left", "right"))
    which, rows = expand(starts, np.minimum(ends, starts + MOST_OF_FULLER))
    return _added(candidates, short[which], candidates.concepts[rows], Origin.FULLER)


def from_parts(candidates: Candidates, mentions: Mentions, tokens: Tokens, index: Index) -> Candidates:
    """A given mention that is no alias gets the first candidates of its longest end and beginning that are."""
    unknown = np.flatnonzero((mentions.aliases == MISSING) & ~candidates.closed & (mentions.given != MISSING))
    if not len(unknown):
        return candidates
    seconds = mentions.firsts[unknown] + 1
    which, cuts = expand(seconds, mentions.lasts[unknown].clip(seconds))
    cut = unknown[which]
    owners, sides = np.tile(cut, 2), np.repeat([0, 1], len(cut))
    firsts, lasts = np.append(cuts, mentions.firsts[cut]), np.append(mentions.lasts[cut], cuts)
    aliases = index.lexicon.aliases(span_keys(tokens.keys, firsts, lasts))
    known = aliases != MISSING
    longest = np.flatnonzero(known & (ranks(owners * 2 + sides, (lasts - firsts) * known) == 0))
    which, senses = index.senses.rows_of(aliases[longest], MOST_OF_PART)
    return _added(candidates, owners[longest][which], index.senses["concept"][senses], Origin.PART)


def fame(candidates: Candidates, index: Index) -> Floats:
    """Each candidate's share of the inlinks of its mention's candidates, as counted or as a table states them."""
    inlinks = np.maximum(index.concepts["popularity"][candidates.concepts], index.inlinks.sizes(candidates.concepts))
    shares: Floats = (inlinks + 1) / group_sums(candidates.mentions, inlinks + 1)[candidates.mentions]
    return shares


def without_aliases(
    mentions: Mentions, candidates: Candidates, chosen: Bools, priors: Floats
) -> tuple[Mentions, Candidates]:
    """The chosen mentions lose their alias, and their candidates take these priors."""
    changed = chosen[candidates.mentions]
    priors = np.where(changed, priors, candidates.priors)
    order = np.lexsort((-priors * changed, candidates.mentions))
    return replace(mentions, aliases=np.where(chosen, MISSING, mentions.aliases)), replace(
        candidates,
        concepts=candidates.concepts[order],
        senses=np.where(changed, MISSING, candidates.senses),
        priors=priors[order],
        ranks=candidates.ranks[order],
    )


def _added(candidates: Candidates, owners: Ints, concepts: Ints, origin: Origin) -> Candidates:
    """Those that are new come last."""
    added = np.ones_like(owners)
    owners, concepts = np.append(candidates.mentions, owners), np.append(candidates.concepts, concepts)
    once = np.sort(np.unique(owners << 32 | concepts, return_index=True)[1])
    kept = once[np.argsort(owners[once], kind="stable")]
    return replace(
        candidates,
        mentions=owners[kept],
        concepts=concepts[kept],
        senses=np.append(candidates.senses, added * MISSING)[kept],
        priors=np.append(candidates.priors, added * 0.0)[kept],
        origins=np.append(candidates.origins, added * origin)[kept],
        ranks=ranks(owners[kept], -np.append(candidates.ranks, added * len(owners))[kept]),
    )

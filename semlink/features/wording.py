"""How well a candidate fits the words around its mention: feature 6, and the concept's own lead."""

import numpy as np

from semlink.arrays import MISSING, Floats, Ints, expand, find, group_sums, pick, ratio
from semlink.features.scene import Features, Scene
from semlink.inventory.extraction import context_tokens
from semlink.inventory.index import Index

_CANDIDATES_AT_ONCE = 50_000  # each is compared with dozens of words


def wording(scene: Scene) -> Features:
    index, mentions, candidates = scene.index, scene.mentions, scene.candidates
    words = index.word_rows(scene.analysis.lemmas)
    surrounded, around = context_tokens(scene.analysis, mentions.firsts, mentions.lasts)
    owner, inside = expand(mentions.firsts, mentions.lasts)
    own_words, all_words = np.sort(owner << 32 | words[inside].clip(0)), np.unique(words)
    similarity, lead = np.zeros((2, len(candidates)))
    for start in range(0, len(candidates), _CANDIDATES_AT_ONCE):
        some = slice(start, start + _CANDIDATES_AT_ONCE)
        pairs = candidates.mentions[some], candidates.concepts[some]
        similarity[some] = _context_similarity(index, *pairs, surrounded, words, around)
        lead[some] = _lead_overlap(index, *pairs, own_words, all_words)
    return {
        "context_similarity": similarity,
        "context_strength": np.log1p(similarity * 10_000) / 5,
        "context_share": scene.share(similarity),
        "lead_overlap": lead,
        "lead_share": scene.share(lead),
    }


def _context_similarity(
    index: Index, mentions: Ints, concepts: Ints, surrounded: Ints, words: Ints, around: Ints
) -> Floats:
    """The mean, over the tokens around the mention, of the concept's share of that word's occurrences near links."""
    starts, ends = (np.searchsorted(surrounded, mentions, side) for side in ("left", "right"))
    candidate, place = expand(starts, ends)
    word = words[around[place]]
    candidate, word = candidate[word != MISSING], word[word != MISSING]
    counts = pick(index.contexts["count"], find(index.contexts["key"], concepts[candidate] << 32 | word))
    shares = ratio(counts, index.words["in_contexts"][word])
    return ratio(group_sums(candidate, shares, len(concepts)), ends - starts)


def _lead_overlap(index: Index, mentions: Ints, concepts: Ints, own_words: Ints, all_words: Ints) -> Floats:
    """The weighted share of a concept's lead or description that the document has, outside the mention's own words."""
    candidate, rows = index.leads.rows_of(concepts)
    lead = index.leads["word"][rows].astype(np.int64)
    weights = index.word_idf(lead) * (find(own_words, mentions[candidate] << 32 | lead) == MISSING)
    present = weights * (find(all_words, lead) != MISSING)
    return ratio(group_sums(candidate, present, len(concepts)), group_sums(candidate, weights, len(concepts)))

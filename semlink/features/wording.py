"""How well a candidate fits the words around its mention: feature 6, and the concept's own lead."""

import numpy as np

from semlink.arrays import MISSING, Floats, Ints, expand, find, group_sums, pick, ratio
from semlink.features.scene import Features, Scene
from semlink.inventory.extraction import context_tokens


def wording(scene: Scene) -> Features:
    words = scene.index.word_rows(scene.analysis.lemmas)
    similarity, lead = _context_similarity(scene, words), _lead_overlap(scene, words)
    return {
        "context_similarity": similarity,
        "context_strength": np.log1p(similarity * 10_000) / 5,
        "context_share": scene.share(similarity),
        "lead_overlap": lead,
        "lead_share": scene.share(lead),
    }


def _context_similarity(scene: Scene, words: Ints) -> Floats:
    candidates, contexts = scene.candidates, scene.index.contexts
    mention, token = context_tokens(scene.analysis, scene.mentions.firsts, scene.mentions.lasts)
    starts, ends = (np.searchsorted(mention, candidates.mentions, side) for side in ("left", "right"))
    candidate, around = expand(starts, ends)
    word = words[token[around]]
    known = word != MISSING
    shares = pick(contexts["share"], find(contexts["key"], candidates.concepts[candidate[known]] << 32 | word[known]))
    return ratio(group_sums(candidate[known], shares, len(candidates)), ends - starts)


def _lead_overlap(scene: Scene, words: Ints) -> Floats:
    """The weighted share of a concept's lead or description that the document has, outside the mention's own words."""
    index, mentions, candidates = scene.index, scene.mentions, scene.candidates
    candidate, rows = index.leads.rows_of(candidates.concepts)
    lead = index.leads["word"][rows].astype(np.int64)
    mention, token = expand(mentions.firsts, mentions.lasts)
    own = np.sort(mention << 32 | words[token].clip(0))
    weights = index.word_idf(lead) * (find(own, candidates.mentions[candidate] << 32 | lead) == MISSING)
    present = find(np.sort(words), lead) != MISSING
    return ratio(
        group_sums(candidate, weights * present, len(candidates)), group_sums(candidate, weights, len(candidates))
    )

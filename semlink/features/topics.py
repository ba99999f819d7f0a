"""The link detector's inputs (Milne and Witten 2008): a row for each thing that a text mentions, however often."""

from dataclasses import dataclass

import numpy as np

from semlink.arrays import MISSING, Floats, Ints, count_within, group_maxima, group_sums, numbered, pick, ratio
from semlink.features.inlinks import links_among
from semlink.features.scene import Features, Scene
from semlink.mentions.spotting import keyphraseness
from semlink.text.light import among
from semlink.text.tokens import PUNCTUATION, UPPER

# Of a mention's likeliest concept.
CONCEPT_FEATURES = (
    "prior", "support", "same_title", "other_case", "relatedness", "closest_relatedness", "cooccurrence",
    "context_strength", "lead_overlap",
)  # fmt: skip
LONG_TEXT_CHARACTERS = 6_000  # a longer text is judged as one of this length, the longest that training shows
_NEAR_TOKENS = 10


@dataclass(frozen=True)
class Topics:
    """The mentions of a topic have the same likeliest concept, or are likely NILs of the same name."""

    of_mentions: Ints
    concepts: Ints  # MISSING for a NIL
    names: list[str]
    inputs: Floats


def topics(scene: Scene, concepts: Ints, judged: Features) -> Topics:
    """For each mention: its likeliest concept or MISSING, and what the model says of it, `confidence` among that."""
    index, mentions = scene.index, scene.mentions
    lemmas = (form.lemma for form in mentions.forms)
    owners, keys = numbered(
        lemma if one == MISSING else one for one, lemma in zip(concepts.tolist(), lemmas, strict=True)
    )
    size, firsts = len(keys), np.unique(owners, return_index=True)[1]
    counts, concepts = np.bincount(owners, minlength=size), concepts[firsts]
    strength = keyphraseness(index, mentions.aliases)
    placed, length = _placed(scene, strength), len(scene.analysis.text)
    measured = judged | _worded(scene) | {"link_probability": strength, "expected": strength * judged["confidence"]}

    def highest(values: Floats | Ints) -> Floats:
        return group_maxima(owners, values, size, -np.inf)

    def mean(values: Floats) -> Floats:
        return group_sums(owners, values, size) / counts

    first, last = (ratio(starts, length) for starts in (mentions.starts[firsts], highest(mentions.starts)))
    expected = highest(measured["expected"])
    features = {
        **{name: highest(values.astype(float)) for name, values in measured.items()},
        **{f"first_{name}": values[firsts] for name, values in placed.items()},
        **{f"first_{name}": measured[name][firsts] for name in ("link_probability", "confidence")},
        **{f"mean_{name}": mean((measured | placed)[name]) for name in ("link_probability", "confidence", "modifies")},
        **_standing(scene, concepts, expected),
        "frequency": counts / max(length / LONG_TEXT_CHARACTERS, 1) ** (counts > 1),
        "first_occurrence": first,
        "last_occurrence": last,
        "spread": last - first,
        "length": np.full(size, min(length, LONG_TEXT_CHARACTERS)),
        "rivals": np.full(size, expected.sum() / max(size, 1)),
    }
    return Topics(owners, concepts, list(features), np.column_stack(list(features.values())).astype(np.float32))


def _worded(scene: Scene) -> Features:
    index, mentions = scene.index, scene.mentions
    return {
        "linked": pick(index.aliases["linked"], mentions.aliases),
        "seen": pick(index.aliases["seen"], mentions.aliases),
        "exact": mentions.exact,
        "name": mentions.name,
        "person": mentions.person,
        "words": mentions.lasts - mentions.firsts,
        "characters": mentions.ends - mentions.starts,
        "acronym": np.array([bool(form.acronym) for form in mentions.forms], dtype=bool),
        "short_form": mentions.fuller.mentions != MISSING,
    }


def _placed(scene: Scene, strength: Floats) -> Features:
    """What stands around each mention."""
    analysis, mentions = scene.analysis, scene.mentions
    tokens, firsts, lasts = analysis.tokens, mentions.firsts, mentions.lasts
    before, after = firsts - 1, np.where(lasts < len(tokens), lasts, MISSING)
    marks, blocks = tokens.kinds == PUNCTUATION, np.append(analysis.blocks, MISSING)
    near = np.searchsorted(firsts, firsts - _NEAR_TOKENS), np.searchsorted(firsts, lasts + _NEAR_TOKENS)
    running, others = np.append(0, np.cumsum(strength)), near[1] - near[0] - 1
    inside = np.zeros(len(tokens) + 1, dtype=bool)
    inside[firsts], inside[lasts - 1] = True, True

    def beside(mark: str) -> Ints:
        found = among(tokens.keys, frozenset(mark)).astype(np.int64)
        sides: Ints = pick(found, before) + pick(found, after)
        return sides

    return {
        "after_article": pick(among(tokens.keys, analysis.language.articles), before),
        "after_word": pick(analysis.content, before),
        "after_capital": pick((tokens.kinds == UPPER) & analysis.content, before),
        "after_mark": pick(marks, before),
        "quoted": pick(among(tokens.keys, frozenset('"')), before),
        "in_list": beside(","),
        "hyphenated": beside("-"),
        "modifies": pick(analysis.content, after),
        "before_mark": pick(marks, after),
        "before_mention": pick(inside, after),
        "capitals": count_within(tokens.kinds == UPPER, firsts, lasts),
        "opens": pick(np.append(analysis.initial, False), firsts),
        "offset": ratio(mentions.starts, max(len(analysis.text) / LONG_TEXT_CHARACTERS, 1)),
        "paragraph_tokens": pick(np.bincount(analysis.blocks), blocks[firsts]),
        "neighbours": others,
        "neighbours_link_probability": ratio(running[near[1]] - running[near[0]] - strength, others),
    }


def _standing(scene: Scene, concepts: Ints, weights: Floats) -> Features:
    """How general each concept is, and how many of the text's other concepts have articles that link it."""
    index, known = scene.index, np.flatnonzero(concepts != MISSING)
    linkers, linked = (known[places] for places in links_among(index, concepts[known], concepts[known]))
    size = len(concepts)
    return {
        "nil": concepts == MISSING,
        "generality": group_sums(known, index.inlinks.sizes(concepts[known]), size),
        "has_article": pick(index.concepts["has_article"], concepts),
        "linked_from_topics": group_sums(linked, weights[linkers], size),
        "links_to_topics": group_sums(linkers, weights[linked], size),
    }

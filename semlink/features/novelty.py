"""Positive evidence that a mention means something that its candidates lack (thesis §11.2.1)."""

import numpy as np

from semlink.arrays import MISSING, count_within, group_sums, pick, ratio
from semlink.features.scene import Features, Scene
from semlink.text.light import among
from semlink.text.tokens import DIGIT, LOWER, UPPER

MANY_NAMES = 20  # with fewer, a candidate that is related to nothing may still be right


def novelty(scene: Scene) -> Features:
    index, analysis, mentions, candidates = scene.index, scene.analysis, scene.mentions, scene.candidates
    size, kinds, known = len(mentions), analysis.tokens.kinds, mentions.aliases != MISSING
    alias = {name: pick(index.aliases[name], mentions.aliases) for name in ("linked", "seen", "total")}
    once = pick(index.senses["count"], candidates.senses) == 1
    senses = np.zeros(size)
    senses[known] = index.senses.sizes(mentions.aliases[known])
    longer = {
        word
        for form, name in zip(mentions.forms, mentions.name, strict=True)
        if name and form.words > 1
        for word in (*form.lemma.split(), form.initials)
    }
    people = {form.head for form, person in zip(mentions.forms, mentions.person, strict=True) if person}
    short = [(form.acronym or form.lemma) if form.words == 1 or form.acronym else None for form in mentions.forms]
    strange = ~known | mentions.corrected

    def of_document(value: float) -> np.ndarray:
        return np.full(size, value)

    return {
        "alias_weight": np.log1p(alias["total"]),
        "alias_linked": np.log1p(alias["linked"]),
        "alias_seen": np.log1p(alias["seen"]),
        "alias_senses": senses,
        # Good and Turing's estimate of the chance that the next link of this alias has a new target.
        "new_sense": ratio(group_sums(candidates.mentions, once, size), alias["total"]),
        "words": np.array([form.words for form in mentions.forms]),
        "characters": mentions.ends - mentions.starts,
        "acronym": np.array([bool(form.acronym) for form in mentions.forms]),
        "capitalised": mentions.capitalised,
        "digits": count_within(kinds == DIGIT, mentions.firsts, mentions.lasts),
        "after_article": pick(among(analysis.tokens.keys, analysis.language.articles), mentions.firsts - 1),
        "part_of_a_name": np.array([word in longer for word in short]),
        "surname": np.array([word in people for word in short]),
        "corrected": mentions.corrected,
        "other_names": of_document(min(len(set(scene.names[known])), MANY_NAMES)),
        "strange_names": of_document((strange & mentions.name).sum() / (mentions.name.sum() + 5)),
        "misspellings": of_document(len(set(scene.names[mentions.corrected])) / (len(set(scene.names[strange])) + 5)),
        "one_case": of_document(20 * min((kinds == UPPER).sum() * 5, (kinds == LOWER).sum()) < len(kinds)),
    }

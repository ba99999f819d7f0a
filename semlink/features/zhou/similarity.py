"""Features that compare the document with what is known of a candidate (§4.2).

Overlaps of texts are mostly near 0. Their square roots are on the scale of the other features.
"""

import numpy as np

from semlink.arrays import MISSING, Floats, expand, ratio
from semlink.features.scene import Features
from semlink.features.zhou.bags import Bags, Overlap, capitalised_runs, overlap
from semlink.features.zhou.comparison import Comparison, one_bag
from semlink.features.zhou.entity_types import EntityType, mention_types
from semlink.features.zhou.texts import Field


def documents(comparison: Comparison) -> Features:
    features, owners = {}, comparison.scene.candidates.mentions
    for part, field in (("lead", Field.LEAD), ("whole", Field.WHOLE)):
        local = overlap(comparison.windows, owners, comparison.of_concepts(field), comparison.bag)
        for reach, found in (("local", local), ("global", _with_document(comparison, field, comparison.document))):
            features[f"{reach}_{part}_cosine"] = np.sqrt(found.cosine)
            features[f"{reach}_{part}_dice"] = np.sqrt(found.dice)
    return features


def names(comparison: Comparison) -> Features:
    in_document = one_bag(capitalised_runs(comparison.scene.analysis)[1])
    shared = _beside_mention(comparison, Field.NAMES, in_document)
    sizes = comparison.of_concepts(Field.NAMES).sizes[comparison.bag] + in_document.sizes[0]
    return {"names_shared": np.log1p(shared), "names_dice": np.sqrt(ratio(2 * shared, sizes))}


def facts(comparison: Comparison) -> Features:
    found = _beside_mention(comparison, Field.FACTS, one_bag(comparison.phrases[1]))
    stated = comparison.of_concepts(Field.FACTS).sizes[comparison.bag]
    return {"facts_found": np.log1p(found), "facts_share": np.sqrt(ratio(found, stated))}


def topics(comparison: Comparison) -> Features:
    """Hellinger's distance is taken from 1, so that no text and no likeness are both 0."""
    texts, known = comparison.texts, comparison.has_text
    features: Features = {}
    theirs = texts.topics[comparison.vector_rows[known]].astype(np.float32)
    owners = comparison.scene.candidates.mentions[known]
    for reach, bags, rows in (("local", comparison.windows, owners), ("global", comparison.document, owners * 0)):
        ours = texts.spaces.topics(bags)[rows]
        cosine, hellinger = np.zeros((2, len(known)))
        lengths = np.linalg.norm(ours, axis=1) * np.linalg.norm(theirs, axis=1)
        cosine[known] = ratio((ours * theirs).sum(axis=1), lengths)
        hellinger[known] = 1 - np.sqrt((1 - np.sqrt(ours * theirs).sum(axis=1)).clip(0))
        features |= {f"{reach}_topic_cosine": cosine, f"{reach}_topic_hellinger": hellinger}
    return features


def parts_of_speech(comparison: Comparison) -> Features:
    """Only the document is tagged. Its nouns and its verbs are each compared with all the words of a text."""
    scene, features = comparison.scene, {}
    if scene.mentions.phrases is None:
        return {}
    syntax = scene.mentions.phrases.syntax
    for name, tags in (("noun_cosine", ("NOUN", "PROPN")), ("verb_cosine", ("VERB",))):
        tagged = np.isin(syntax.tags, tags)
        tokens = np.unique(expand(*scene.analysis.touched(syntax.starts[tagged], syntax.ends[tagged]))[1])
        words = one_bag(comparison.words[tokens]).weighted(scene.index)
        features[name] = np.sqrt(_with_document(comparison, Field.WHOLE, words).cosine)
    return features


def types(comparison: Comparison) -> Features:
    candidates = comparison.scene.candidates
    ours, theirs = mention_types(comparison.scene)[candidates.mentions], comparison.texts.types[candidates.concepts]
    known = (ours != EntityType.UNKNOWN) & (theirs != EntityType.UNKNOWN) & ~comparison.withheld
    return {"type_agrees": known & (ours == theirs), "type_differs": known & (ours != theirs)}


def _with_document(comparison: Comparison, field: Field, document: Bags) -> Overlap:
    return overlap(comparison.of_concepts(field), comparison.bag, document, comparison.bag * 0)


def _beside_mention(comparison: Comparison, field: Field, document: Bags) -> Floats:
    """How many phrases a candidate shares with the document. The mention itself is no evidence."""
    own = comparison.of_concepts(field).locate(comparison.bag, comparison.mention_terms) != MISSING
    own &= document.locate(comparison.bag * 0, comparison.mention_terms) != MISSING
    shared: Floats = _with_document(comparison, field, document).shared - own
    return shared

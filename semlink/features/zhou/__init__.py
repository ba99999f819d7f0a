"""The system of Zhou, Kruengkrai and Inui, "Exploring Linguistic Features for Cross-document Named Entity
Disambiguation". Sections cited in this package are that paper's.
"""

from semlink.features.family import Family
from semlink.features.scene import Features, Scene
from semlink.features.zhou import similarity, strings
from semlink.features.zhou.annex import TEXTS
from semlink.features.zhou.comparison import Comparison

_COMPUTED = {
    "zhou_surface": (
        strings.surface,
        ("title_equal", "bare_title_equal", "title_acronym", "title_contains", "letter_dice", "word_jaccard"),
    ),
    "zhou_appearance": (
        strings.appearance,
        ("title_appears", "qualifier_appears", "qualifier_near", "mention_in_lead", "mention_in_whole"),
    ),
    "zhou_similarity": (
        similarity.documents,
        (
            "local_lead_cosine", "local_lead_dice", "local_whole_cosine", "local_whole_dice",
            "global_lead_cosine", "global_lead_dice", "global_whole_cosine", "global_whole_dice",
        ),
    ),
    "zhou_names": (similarity.names, ("names_shared", "names_dice")),
    "zhou_facts": (similarity.facts, ("facts_found", "facts_share")),
    "zhou_topics": (
        similarity.topics,
        ("local_topic_cosine", "local_topic_hellinger", "global_topic_cosine", "global_topic_hellinger"),
    ),
    "zhou_pos": (similarity.parts_of_speech, ("noun_cosine", "verb_cosine")),
    "zhou_type": (similarity.types, ("type_agrees", "type_differs")),
}  # fmt: skip
GROUPS = {group: names for group, (_, names) in _COMPUTED.items()}


def _compute(scene: Scene) -> Features:
    comparison = Comparison(scene)
    # Its weight says what a candidate without a text is worth, whose similarities are all 0.
    features: Features = {"has_text": comparison.has_text}
    for group, _ in _COMPUTED.values():
        features |= group(comparison)
    return features


ZHOU = Family(("has_text", *(name for names in GROUPS.values() for name in names)), _compute, (TEXTS,))

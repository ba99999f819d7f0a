"""The tree ranker's inputs: a row for each candidate, and then one for each mention's NIL."""

from collections.abc import Collection

import numpy as np

from semlink.arrays import Bools, Floats, pick, ratio, run_starts
from semlink.features.coherence import coherence
from semlink.features.novelty import novelty
from semlink.features.scene import Features, Scene
from semlink.features.short_names import short_names
from semlink.features.titles import titles

# What `--without` can name.
INPUT_GROUPS = {
    "second_pass": (
        "first_pass", "named_elsewhere", "answer_relatedness", "closest_answers", "linked_from_answers",
        "links_to_answers",
    ),
    "linking_pages": ("closest_page", "mean_page", "all_pages", "closest_use", "mean_use", "all_uses"),
    "fuller_names": (
        "in_fuller", "fuller_prior", "fuller_surname", "fuller_choices", "fuller_person", "fuller_head",
        "fuller_before", "fuller_likelihood",
    ),
    "title_words": (
        "title_likeness", "bare_likeness", "title_longer", "qualified", "dated_title", "title_plural", "extra_words",
        "lacking_words", "extra_in_text", "extra_evidence", "extra_absent", "extra_in_sentence",
        "extra_near", "title_capitals", "title_prior", "title_use", "twin_prior", "twin_share",
    ),
    "novelty": (
        "alias_weight", "alias_linked", "alias_seen", "alias_senses", "new_sense", "words", "characters", "acronym",
        "capitalised", "digits", "after_article", "part_of_a_name", "surname", "corrected", "strange_names",
        "other_names", "misspellings", "one_case",
    ),
}  # fmt: skip
# Missing evidence is not negative evidence: for a concept that nothing links to, these are unknown, not 0.
_FROM_LINKS = (
    "relatedness", "unrelated", "cooccurrence", "relatedness_share", "closest_relatedness", "inlinks", "other_case",
    "answer_relatedness", "closest_answers", "linked_from_answers", "links_to_answers", *INPUT_GROUPS["linking_pages"],
    "context_similarity", "context_strength", "context_share", "alias_share", "has_article", "is_person",
)  # fmt: skip
_FROM_ANCHORS = ("keyphraseness", "alias_linked", "alias_seen", "new_sense")
# A list for a name that no link uses may come with an inventory that has no text at all.
_FROM_TEXTS = (
    "context_similarity", "context_strength", "context_share", "has_article", "is_person", "title_prior", "title_use",
    "inexact", "head_idf", "strange_names", "other_names", "misspellings",
)  # fmt: skip
_COMPARED = (
    "prior", "relatedness", "context_strength", "inlinks", "same_title", "lead_overlap", "first_pass",
    "named_elsewhere", "answer_relatedness", "closest_answers", "closest_page", "mean_page", "all_pages",
    "closest_use", "mean_use", "title_prior", "title_likeness", "extra_evidence", "has_article", "popularity",
)  # fmt: skip
_FROM_SCOPE = ("head_idf", "morphological_ties")


def ranker_inputs(
    scene: Scene,
    local: Features,
    of_nil: Features,
    of_scope: Features,
    ignored: Collection[str],
    unlinked: Bools | None = None,
) -> tuple[list[str], Floats]:
    """The columns' names, and the rows. Training passes `unlinked`, to treat some candidates as if from a table."""
    index, candidates, size = scene.index, scene.candidates, len(scene.mentions)
    owners, concepts = candidates.mentions, candidates.concepts
    own = local | coherence(scene, local) | titles(scene)
    in_fuller, of_fuller = short_names(scene, own["first_pass"])
    own |= in_fuller | {
        "alias_share": ratio(pick(index.senses["count"], candidates.senses), index.own_inlinks.sizes(concepts)),
        "origin": candidates.origins,
        "has_article": index.concepts["has_article"][concepts],
        "is_person": index.concepts["person"][concepts],
        "popularity": np.log1p(index.concepts["popularity"][concepts]),
    }
    del own["bias"]
    shared = {name: of_nil[name] for name in of_nil if name != "bias"} | novelty(scene) | of_fuller
    shared |= {name: of_scope[name] for name in _FROM_SCOPE} | {"candidates": np.bincount(owners, minlength=size)}
    shared["given_list"] = candidates.closed

    no_anchors = pick(index.aliases["linked"], scene.mentions.aliases) == 0
    no_links = (index.inlinks.sizes(concepts) == 0) & ~index.concepts["has_article"][concepts]
    if unlinked is not None:
        no_links, no_anchors = no_links | unlinked, no_anchors | (scene.best(~unlinked) == 0)
    own |= {name: np.where(no_links, np.nan, own[name]) for name in _FROM_LINKS}
    shared |= {name: np.where(no_anchors, np.nan, shared[name]) for name in _FROM_ANCHORS}
    for features, unknown in ((own, scene.only_listed[owners]), (shared, scene.only_listed)):
        features.update({name: np.where(unknown, np.nan, features[name]) for name in _FROM_TEXTS if name in features})
        features.update({name: features[name] * np.nan for name in features if name in ignored})

    # A NIL's row has the best of its mention's candidates. A candidate's also says how far it leads its best rival.
    values = np.array(list(own.values()), dtype=np.float32).T
    best = np.full((size, len(own)), np.nan, dtype=np.float32)
    starts = np.flatnonzero(run_starts(owners))
    best[owners[starts]] = np.fmax.reduceat(values, starts)
    compared = list(map(list(own).index, _COMPARED))
    values_compared, leaders = values[:, compared], best[owners][:, compared]
    leads = values_compared == leaders
    rivals = np.fmax.reduceat(np.where(leads, np.nan, values_compared), starts)
    rival = rivals[np.searchsorted(starts, np.arange(len(owners)), "right") - 1]
    gaps = values_compared - np.where(leads, rival, leaders)
    of_mentions = np.array(list(shared.values()), dtype=np.float32).T
    rows = np.block(
        [
            [values, gaps, of_mentions[owners], np.zeros((len(owners), 1), dtype=np.float32)],
            [
                best,
                np.full((size, len(compared)), np.nan, dtype=np.float32),
                of_mentions,
                np.ones((size, 1), dtype=np.float32),
            ],
        ]
    )
    return [*own, *(f"{name}_lead" for name in _COMPARED), *shared, "nil"], rows

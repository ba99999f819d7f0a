"""A document's mentions, candidates and feature values, as a model wants them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from semlink.arrays import Floats, Ints, pick
from semlink.features.local import (
    CANDIDATE_FEATURES,
    NIL_FEATURES,
    SCOPE_FEATURES,
    as_rows,
    named_features,
)
from semlink.features.milne_witten import SENSE_INPUTS, VALIDITY
from semlink.features.ranking import ranker_inputs
from semlink.features.scene import Scene
from semlink.features.stated_types import STATED_TYPES
from semlink.features.zhou.annex import TEXTS
from semlink.features.zhou.shortlist import shortlisted
from semlink.inventory.index import Index, open_index
from semlink.mentions.borrowing import fame, from_fuller_names, from_parts, without_aliases
from semlink.mentions.candidates import find_candidates
from semlink.mentions.finding import find_mentions
from semlink.mentions.hyphens import analyse_document
from semlink.mentions.spotting import LEAST_KEYPHRASENESS, THESIS_KEYPHRASENESS
from semlink.model.ranker import log_odds, of_labels, predict
from semlink.model.weights import Model
from semlink.progress import Progress
from semlink.text.documents import Document, ParsedDocument


class Scored(NamedTuple):
    """Before any tie. A candidate is scored in its best scope."""

    of_candidates: Floats  # features
    of_nil: Floats
    of_scope: Floats
    scores: Floats
    scopes: Ints
    nil_scores: Floats
    nil_scopes: Ints


def set_scene(index: Index, model: Model, document: Document) -> Scene:
    analysis, given, thesis = analyse_document(document.text, index), document.mentions or [], model.preset == "thesis"
    syntax = document.syntax if isinstance(document, ParsedDocument) else None
    if syntax is not None:
        analysis = analysis.with_sentences(syntax)
    least = THESIS_KEYPHRASENESS if thesis else LEAST_KEYPHRASENESS
    options = {"correct": model.wide, "outer_names": model.outer_names, "describe": STATED_TYPES in model.families}
    mentions = find_mentions(analysis, given, index, syntax, least, **options)
    candidates = find_candidates(
        mentions,
        given,
        index,
        model.most_candidates,
        thesis_lexicon=thesis,
        least_likeness=model.least_likeness if model.wide else None,
    )
    if model.ranks:
        if (unanchored := candidates.closed & (pick(index.aliases["linked"], mentions.aliases) == 0)).any():
            mentions, candidates = without_aliases(mentions, candidates, unanchored, fame(candidates, index))
        candidates = from_fuller_names(from_parts(candidates, mentions, analysis.tokens, index), mentions)
    scene = Scene(index, analysis, mentions, candidates)
    for family in model.families:
        scene = family.revise(scene) if family.revise else scene
    return shortlisted(scene, model.shortlist) if model.shortlist else scene


def feature_rows(scenes: Sequence[Scene], model: Model) -> list[tuple[Floats, Floats, Floats]]:
    """Of each scene: a row for each candidate, one for each mention's NIL, and one for its scope."""
    named = list(map(named_features, scenes))
    if model.ranker:
        inputs = [ranker_inputs(scene, *own, model.ranker_ignores) for scene, own in zip(scenes, named, strict=True)]
        for scene, own, scores in zip(scenes, named, predict(model.ranker, "ranker", inputs), strict=True):
            own[0]["ranker"], own[1]["ranker"], own[1]["unlisted"] = of_labels(scores, scene.candidates.mentions)
    rows = []
    for scene, (local, of_nil, of_scope) in zip(scenes, named, strict=True):
        for family in model.families:
            local |= family.compute(scene)
        if model.sense_trees:
            local[VALIDITY] = log_odds(model.sense_trees, list(SENSE_INPUTS), as_rows(local, SENSE_INPUTS))
        rows.append(
            (as_rows(local, CANDIDATE_FEATURES), as_rows(of_nil, NIL_FEATURES), as_rows(of_scope, SCOPE_FEATURES))
        )
    return rows


def score_labels(scenes: Sequence[Scene], model: Model) -> Iterator[Scored]:
    for scene, (of_candidates, of_nil, of_scope) in zip(scenes, feature_rows(scenes, model), strict=True):
        scores, scopes, nil_scopes = model.candidate_scores(scene.candidates.mentions, of_candidates, of_scope)
        yield Scored(of_candidates, of_nil, of_scope, scores, scopes, model.nil_scores(of_nil), nil_scopes)


def build_annexes(inventory: Path, model: Model, progress: Progress) -> None:
    """Before any worker needs them."""
    for annex in (annex for family in model.families for annex in family.annexes):
        annex.ensure(open_index(inventory), progress)
    if model.shortlist:
        TEXTS.ensure(open_index(inventory), progress)

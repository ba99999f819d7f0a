"""Documents' observed predicates: the part of linking that needs the index and not the graph."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import partial

import numpy as np
import pyarrow as pa

from semlink.arrays import MISSING, Floats, Ints, group_maxima, ranks
from semlink.features.local import (
    BASIC_FEATURES,
    CANDIDATE_FEATURES,
    NIL_FEATURES,
    SCOPE_FEATURES,
)
from semlink.features.profiles import concept_profile, context_profiles, name_profile, word_profile
from semlink.features.scene import Scene
from semlink.graph.schema import KEY, MENTION_BITS
from semlink.inventory.index import Index
from semlink.linker.referring import possible_antecedents
from semlink.linker.salience import saliences
from semlink.linker.scenes import Scored, score_labels, set_scene
from semlink.mentions.finding import Mentions, occurrences
from semlink.mentions.widening import Origin
from semlink.model.scopes import scope_names
from semlink.model.weights import Model
from semlink.text.documents import Document
from semlink.text.tokens import fold

# Later occurrences of a word in one document keep only their best candidate.
MOST_FULL_OCCURRENCES = 1_000
# A candidate that only a generated form found is dropped if the ranker gives it less.
LEAST_PROBABILITY = 0.02
# Only a mention whose NIL is this close to its best candidate is tied to the NILs of other volumes.
NIL_WITHIN = 1.0

_BRACKETED = re.compile(r'\s*\(["“]?([\w.]{2,12})["”]?\)')
_TEXTS = pa.list_(pa.string())


@dataclass(frozen=True)
class Observations:
    """Rows for the graph, and the feature values behind their scores. Mentions and candidates are in order of id."""

    documents: pa.Table
    mentions: pa.Table
    antecedents: pa.Table
    nil_features: Floats
    scope_features: Floats
    candidate_mentions: Ints
    candidate_concepts: Ints
    candidate_features: Floats
    candidate_scores: Floats
    candidate_scopes: Ints
    unknown_titles: list[str]

    @staticmethod
    def joined(parts: "list[Observations]") -> "Observations":
        arrays = (field.name for field in fields(Observations)[3:-1])
        return Observations(
            documents=pa.concat_tables([part.documents for part in parts]).combine_chunks(),
            mentions=pa.concat_tables([part.mentions for part in parts]).combine_chunks(),
            antecedents=pa.concat_tables([part.antecedents for part in parts]).combine_chunks(),
            **{name: np.concatenate([getattr(part, name) for part in parts]) for name in arrays},
            unknown_titles=[title for part in parts for title in part.unknown_titles],
        )


def observe(index: Index, model: Model, corpus: str, batch: Sequence[tuple[int, Document]]) -> Observations:
    """Documents come with their ids in the graph. Each step takes all of them, which keeps it in the CPU's cache."""
    scenes = [set_scene(index, model, document) for _, document in batch]
    scored = list(score_labels(scenes, model))
    rows = map(partial(_observations, model, corpus), batch, scenes, scored, saliences(scenes, model, scored))
    return Observations.joined(list(rows))


def _observations(
    model: Model, corpus: str, numbered: tuple[int, Document], scene: Scene, scored: Scored, salience: Floats
) -> Observations:
    (number, document), index, mentions, candidates = numbered, scene.index, scene.mentions, scene.candidates
    candidate_features, nil_features, scope_features, scores, scopes, nil_scores, nil_scopes = scored
    ids = (number << MENTION_BITS) + np.arange(len(mentions))
    concepts = index.labels[candidates.concepts]
    tie_keys = _tie_keys(mentions, document.text, model)
    repetitive = (tie_keys["occurrence"].to_numpy() >= MOST_FULL_OCCURRENCES) & (mentions.given == MISSING)
    best = ranks(candidates.mentions, scores) == 0
    # Most mentions keep the label that leads here, and so the scope that is written now.
    leading = np.flatnonzero(best & (scores > nil_scores[candidates.mentions]))
    likely_scopes = nil_scopes.copy()
    likely_scopes[candidates.mentions[leading]] = scopes[leading]
    kept = np.lexsort((concepts, candidates.mentions))
    improbable = candidate_features[:, CANDIDATE_FEATURES.index("ranker")] < np.log(LEAST_PROBABILITY)
    hopeless = improbable & (candidates.origins != Origin.ALIAS)
    kept = kept[((best | ~repetitive[candidates.mentions]) & ~hopeless)[kept]]
    owners, concepts, candidate_features = candidates.mentions[kept], concepts[kept], candidate_features[kept]
    bounds = np.searchsorted(owners, np.arange(len(mentions) + 1)).tolist()
    computed = (*BASIC_FEATURES, "ranker", *(name for family in model.families for name in family.names))
    stored = candidate_features[:, list(map(CANDIDATE_FEATURES.index, computed))]
    evidence = [
        own.tobytes() + stored[first:last].tobytes()
        for own, first, last in zip(np.hstack((nil_features, scope_features)), bounds, bounds[1:], strict=False)
    ]
    document_row = {
        KEY: number,
        "name": document.name,
        "corpus": corpus,
        "lang": document.lang or index.language.code,
        "text": document.text,
        "properties": document.properties,
        "model": model.name,
        "evidence_layout": ";".join(map(",".join, (NIL_FEATURES, SCOPE_FEATURES, computed))),
        "concept_profile": concept_profile(scene, scene.certain),
        "topic_profile": concept_profile(scene, leading),
        "word_profile": word_profile(scene),
        "name_profile": name_profile(scene),
    }
    leans_nil = group_maxima(candidates.mentions, scores, len(mentions), -np.inf) < nil_scores + NIL_WITHIN
    chain_heads = (tie_keys["occurrence"].to_numpy() == 0) & (mentions.name | (mentions.given != MISSING))
    mention_rows = {
        KEY: ids,
        "text": pa.array(mentions.texts, pa.string()),
        "start_offset": mentions.starts,
        "end_offset": mentions.ends,
        "document": np.full(len(mentions), number),
        "sentence": mentions.sentences,
        "given": mentions.given,
        "is_context": (mentions.given == MISSING) & (document.mentions is not None) | mentions.only_anaphor,
        "only_anaphor": mentions.only_anaphor,
        "is_name": mentions.name,
        "is_person": mentions.person,
        "is_closed": candidates.closed,
        "leans_nil": leans_nil,
        "context": pa.array(context_profiles(scene, leans_nil & chain_heads), pa.binary()),
        "nil_score": nil_scores,
        "nil_scope": scope_names(nil_scopes),
        "scope": scope_names(likely_scopes),
        "salience": salience,
        "evidence": pa.array(evidence, pa.binary()),
        **tie_keys,
    }
    return Observations(
        pa.Table.from_pylist([document_row]),
        pa.table(mention_rows),
        possible_antecedents(scene, ids),
        nil_features,
        scope_features,
        ids[owners],
        concepts,
        candidate_features,
        scores[kept],
        scopes[kept],
        candidates.unknown_titles,
    )


def _tie_keys(mentions: Mentions, text: str, model: Model) -> dict[str, pa.Array]:
    """What the files in `cypher/ground` join mentions on."""
    chains: list[str] = []
    letters, word_starts = [], []
    for written, form, name, end in zip(
        mentions.texts, mentions.forms, mentions.name.tolist(), mentions.ends.tolist(), strict=True
    ):
        if form.words == 1 and not model.word_chains:
            chains.append(f"{form.lemma}#{len(chains)}")
        elif model.lemmas:
            chains.append(form.lemma.upper() if name else form.lemma)  # Apple is not apple
        else:
            chains.append(" ".join(written.lower().split()))
        abbreviations = {form.acronym or form.initials}
        if not form.acronym and (bracketed := _BRACKETED.match(text, end)):
            abbreviations.add(fold(bracketed[1].replace(".", "")))
        letters.append(sorted(abbreviations - {""}))
        word_starts.append(sorted({word[:3] for word in form.lemma.split()}) if name else [])
    return {
        "lemma": pa.array([form.lemma for form in mentions.forms], pa.string()),
        "head": pa.array([form.head for form in mentions.forms], pa.string()),
        "chain": pa.array(chains, pa.string()),
        "occurrence": pa.array(occurrences(chains)),
        "letters": pa.array(letters, _TEXTS),
        "word_starts": pa.array(word_starts, _TEXTS),
        "is_acronym": pa.array([bool(form.acronym) for form in mentions.forms], pa.bool_()),
    }

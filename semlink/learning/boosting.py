"""Training the tree ranker, by the likelihood of each mention's right label."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from semlink.arrays import MISSING, Bools, Floats, Ints, batches, ranks
from semlink.evaluation.gold import GoldDocument
from semlink.features.local import named_features
from semlink.features.ranking import ranker_inputs
from semlink.inventory.index import Index, open_index
from semlink.inventory.withholding import Article, withholding
from semlink.learning.lists import unanchored, with_lists
from semlink.learning.noise import excerpt, in_one_case, mistyped
from semlink.linker.batching import BATCH_CHARACTERS
from semlink.linker.scenes import set_scene
from semlink.model.ranker import as_text, load_lightgbm, log_probabilities
from semlink.model.weights import Model
from semlink.progress import Progress
from semlink.workers import Workers

FEWEST_MENTIONS = 10_000  # with fewer labels, a model has no trees
TREES = 200
FOLDS = 2
# The shares of the documents that are also seen in another state.
LOWER_CASE, UPPER_CASE, MISTYPED, AS_TABLE, LISTED = 0.08, 0.02, 0.08, 0.15, 0.1
EXCERPTS = 2  # of each document
_UNLINKED_SHARES = (0.7, 1.0)  # of such a document's concepts
_UNANCHORED_SHARES = (0.4, 1.0)  # of a listed document's names
_SETTINGS = {
    "learning_rate": 0.08, "num_leaves": 48, "min_data_in_leaf": 60, "min_sum_hessian_in_leaf": 3, "lambda_l2": 20,
    "feature_fraction": 0.4, "max_bin": 63, "deterministic": True, "force_row_wise": True, "verbose": -1,
}  # fmt: skip


@dataclass(frozen=True)
class Rows:
    """The labels of the labelled mentions. A mention may have no right one."""

    names: list[str]
    inputs: Floats
    mentions: Ints
    right: Bools
    documents: Ints

    @staticmethod
    def joined(parts: "list[Rows]") -> "Rows":
        offsets = np.cumsum([0, *(part.mentions.max(initial=-1) + 1 for part in parts)])
        return Rows(
            parts[0].names,
            np.concatenate([part.inputs for part in parts]),
            np.concatenate([part.mentions + offset for part, offset in zip(parts, offsets, strict=False)]),
            np.concatenate([part.right for part in parts]),
            np.concatenate([part.documents for part in parts]),
        )


@dataclass(frozen=True)
class _Lesson:
    number: int
    document: GoldDocument
    article: Article | None
    as_table: bool = False
    listed: bool = False


def ranker_rows(
    inventory: Path,
    documents: list[GoldDocument],
    articles: Mapping[str, Article],
    model: Model,
    random: Random | None,
    pool: Workers,
    progress: Progress,
) -> Rows:
    """With `random`, documents are seen again: cut short, carelessly typed, without link evidence, or with lists."""
    lessons = []
    for number, document in enumerate(documents):
        lesson = partial(_Lesson, number, article=articles.get(document.name))
        lessons.append(lesson(document))
        if random:
            for upper, share in ((False, LOWER_CASE), (True, UPPER_CASE)):
                if random.random() < share:
                    lessons.append(lesson(in_one_case(document, upper=upper)))
            if random.random() < MISTYPED:
                lessons.append(lesson(mistyped(document, random, random.uniform(0.2, 1.2))))
            if random.random() < AS_TABLE:
                lessons.append(lesson(document, as_table=True))
            if random.random() < LISTED:
                lessons.append(lesson(document, listed=True))
            lessons += [lesson(excerpt(document, random)) for _ in range(EXCERPTS)]
    work = list(batches(((lesson, len(lesson.document.text)) for lesson in lessons), BATCH_CHARACTERS))
    parts = []
    with progress.stage("Computing the ranker's features", len(work)) as advance:
        for part in pool.map(partial(_rows, inventory, model), work):
            parts.append(part)
            advance(1)
    return Rows.joined(parts)


@dataclass(frozen=True)
class Forest:
    whole: str
    # The nth never saw the documents whose number leaves n. Weights on top of trees need scores on unseen text.
    folds: tuple[str, ...]


def grow(
    inventory: Path,
    documents: list[GoldDocument],
    articles: Mapping[str, Article],
    model: Model,
    seed: int,
    pool: Workers,
    progress: Progress,
) -> Forest | None:
    if sum(mention.labelled for document in documents for mention in document.mentions or ()) < FEWEST_MENTIONS:
        return None
    rows = ranker_rows(inventory, documents, articles, model, Random(seed), pool, progress)
    whole, *folds = (
        boost(rows, rows.documents % FOLDS != fold, seed, pool.count, progress) for fold in range(-1, FOLDS)
    )
    return Forest(whole, tuple(folds))


def boost(rows: Rows, kept: Bools, seed: int, threads: int, progress: Progress) -> str:
    mentions, right = rows.mentions[kept], rows.right[kept]
    size = int(mentions.max()) + 1

    def gradients(scores: Floats, _: Any) -> tuple[Floats, Floats]:
        shares = np.exp(log_probabilities(mentions, scores, size)[0])
        return shares - right, shares * (1 - shares)

    lightgbm = load_lightgbm()
    settings = {**_SETTINGS, "objective": gradients, "seed": seed, "num_threads": threads}
    data = lightgbm.Dataset(rows.inputs[kept], right, feature_name=rows.names, params=_SETTINGS)
    with progress.stage("Growing trees", TREES) as advance:
        booster = lightgbm.train(settings, data, TREES, callbacks=[lambda _: advance(1)])
    return as_text(booster)


def _rows(inventory: Path, model: Model, lessons: list[_Lesson]) -> Rows:
    index = open_index(inventory)
    return Rows.joined([_labelled_rows(withholding(index, one.article), model, one) for one in lessons])


def _labelled_rows(index: Index, model: Model, lesson: _Lesson) -> Rows:
    scene = set_scene(index, model, lesson.document.unlabelled())
    random = np.random.default_rng(lesson.number)
    if lesson.listed and not scene.candidates.closed.any():
        scene = set_scene(index, model, with_lists(lesson.document, scene).unlabelled())
        scene = unanchored(scene, random.choice(_UNANCHORED_SHARES), random)
    concepts, size = scene.candidates.concepts, len(scene.mentions)
    unlinked = None
    if lesson.as_table:
        distinct, inverse = np.unique(concepts, return_inverse=True)
        unlinked = (random.random(len(distinct)) < random.choice(_UNLINKED_SHARES))[inverse]
    names, inputs = ranker_inputs(scene, *named_features(scene), model.ranker_ignores, unlinked)

    gold = lesson.document.mentions or []
    titles = [(place, title) for place, one in enumerate(gold) for title in one.concepts]
    wanted = np.array([place << 32 for place, _ in titles], dtype=np.int64) | index.titled(
        [title for _, title in titles]
    )
    mentions = np.append(scene.candidates.mentions, np.arange(size))
    given = scene.mentions.given
    nil = np.isin(given, [place for place, one in enumerate(gold) if not one.concepts]) & (given != MISSING)
    right = np.append(np.isin(given[scene.candidates.mentions] << 32 | concepts, wanted), nil)
    kept = np.isin(given, [place for place, one in enumerate(gold) if one.labelled])[mentions]
    owners = np.unique(mentions[kept], return_inverse=True)[1]
    # Of several right concepts, the first is to be learned.
    right = right[kept] & (ranks(owners, right[kept].astype(np.int64)) == 0)
    return Rows(names, inputs[kept], owners, right, np.full(len(owners), lesson.number))

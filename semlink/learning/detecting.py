"""Training Milne and Witten's two classifiers: which topics of a text deserve a link, and which senses are valid."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from semlink.arrays import MISSING, Bools, Floats, batches, group_sums
from semlink.errors import InputError
from semlink.evaluation.gold import GoldDocument
from semlink.features.local import CANDIDATE_FEATURES
from semlink.features.milne_witten import SENSE_INPUTS
from semlink.inventory.index import Index, open_index
from semlink.inventory.withholding import Article, withholding
from semlink.learning.lessons import Lessons
from semlink.learning.noise import excerpt
from semlink.linker.batching import BATCH_CHARACTERS
from semlink.linker.salience import topics_of
from semlink.linker.scenes import build_annexes, feature_rows, score_labels, set_scene
from semlink.model.ranker import as_text, load_lightgbm
from semlink.model.weights import Model
from semlink.progress import Progress
from semlink.text.documents import Document
from semlink.text.parsers import Parser, parsed
from semlink.workers import Workers

FEWEST_EXAMPLES = 20  # of each class
EXCERPTS = 0.5  # the share of the documents that are also seen cut short
SUBJECT_WITHIN = 5  # characters from a text's start
_SHARED = {"objective": "binary", "max_bin": 63, "deterministic": True, "force_row_wise": True, "verbose": -1}
_DETECTOR = {
    "num_iterations": 150, "learning_rate": 0.08, "num_leaves": 31, "min_data_in_leaf": 20, "lambda_l2": 20,
    "feature_fraction": 0.5,
}  # fmt: skip
_BAGGED = {"boosting": "rf", "num_iterations": 30, "num_leaves": 48, "bagging_fraction": 0.63, "bagging_freq": 1}

Examples = tuple[list[str], Floats, Bools]  # the inputs' names, their rows, and each row's class


class FewExamplesError(InputError):
    pass


@dataclass(frozen=True)
class _Text:
    seen: Document
    gold: GoldDocument
    titles: list[str]  # all that the whole document links, since an excerpt may lack the one mention that is linked
    article: Article | None


@dataclass(frozen=True)
class Teacher:
    inventory: Path
    lessons: Lessons
    parser: Parser | None
    seed: int
    pool: Workers
    progress: Progress

    def with_detector(self, model: Model) -> Model:
        """It learns to tell the labelled topics from the other spotted ones, as this model links them."""
        random, documents = Random(self.seed), self.lessons.training
        shown = [(one, one) for one in documents]
        shown += [(excerpt(one, random), one) for one in documents if random.random() < EXCERPTS]
        examples = self._examples(_topic_examples, model, shown, "Spotting the training documents", spans=False)
        return model.model_copy(update={"detector": self._grow(examples, _DETECTOR, "labelled and unlabelled topics")})

    def with_sense_trees(self, model: Model) -> Model:
        shown = [(one, one) for one in self.lessons.training]
        examples = self._examples(_sense_examples, model, shown, "Computing the senses' features", spans=True)
        return model.model_copy(update={"sense_trees": self._grow(examples, _BAGGED, "right and wrong candidates")})

    def _examples(
        self,
        of_text: Callable[[Index, Model, _Text], Examples],
        model: Model,
        shown: Sequence[tuple[GoldDocument, GoldDocument]],
        stage: str,
        *,
        spans: bool,
    ) -> Examples:
        build_annexes(self.inventory, model, self.progress)
        seen = parsed((part.unlabelled(spans=spans) for part, _ in shown), self.parser, self.pool)
        articles: Mapping[str, Article] = self.lessons.articles
        texts = (
            _Text(one, part, [title for m in whole.mentions or () for title in m.concepts], articles.get(whole.name))
            for one, (part, whole) in zip(seen, shown, strict=True)
        )
        work = batches(((text, len(text.gold.text)) for text in texts), BATCH_CHARACTERS)
        parts: list[Examples] = []
        with self.progress.stage(stage, len(shown)) as advance:
            for some in self.pool.map(partial(_of_each, of_text, self.inventory, model), work):
                parts += some
                advance(len(some))
        names, inputs, classes = zip(*parts, strict=True)
        return names[0], np.concatenate(inputs), np.concatenate(classes)

    def _grow(self, examples: Examples, settings: dict[str, Any], wanted: str) -> str:
        names, inputs, classes = examples
        if min(counts := (int(classes.sum()), int((~classes).sum()))) < FEWEST_EXAMPLES:
            raise FewExamplesError(
                f"The training documents have {counts[0]:,} and {counts[1]:,} {wanted}, and trees need "
                f"{FEWEST_EXAMPLES} of each. Give more documents."
            )
        lightgbm = load_lightgbm()
        settings = _SHARED | settings | {"seed": self.seed, "num_threads": self.pool.count}
        with self.progress.stage("Growing trees"):
            return as_text(lightgbm.train(settings, lightgbm.Dataset(inputs, classes, feature_name=names)))


def _of_each(
    of_text: Callable[[Index, Model, _Text], Examples], inventory: Path, model: Model, texts: list[_Text]
) -> list[Examples]:
    index = open_index(inventory)
    return [of_text(withholding(index, text.article), model, text) for text in texts]


def _topic_examples(index: Index, model: Model, text: _Text) -> Examples:
    scene = set_scene(index, model, text.seen)
    [scored] = score_labels([scene], model)
    found, mentions = topics_of(scene, scored), scene.mentions
    labelled = {(one.start, one.end) for one in text.gold.mentions or ()}
    spans = zip(mentions.starts.tolist(), mentions.ends.tolist(), strict=True)
    marked = np.array([span in labelled for span in spans], dtype=bool)
    size = len(found.concepts)
    linked = np.where(
        found.concepts == MISSING,
        group_sums(found.of_mentions, marked, size) > 0,
        np.isin(found.concepts, index.titled(text.titles)),
    )
    # An article never links its own subject, which must not teach that what a text opens with is of no interest.
    subject = group_sums(found.of_mentions, mentions.starts < SUBJECT_WITHIN, size) > 0
    return found.names, found.inputs[linked | ~subject], linked[linked | ~subject]


def _sense_examples(index: Index, model: Model, text: _Text) -> Examples:
    scene = set_scene(index, model, text.seen)
    [(of_candidates, _, _)] = feature_rows([scene], model)
    inputs = of_candidates[:, list(map(CANDIDATE_FEATURES.index, SENSE_INPUTS))]
    gold, places = text.gold.mentions or [], scene.mentions.given[scene.candidates.mentions]
    kept = np.isin(places, [place for place, one in enumerate(gold) if one.labelled])
    owners = np.array([place for place, one in enumerate(gold) for _ in one.concepts], dtype=np.int64)
    right = np.isin(places << 32 | scene.candidates.concepts, owners << 32 | index.titled(text.titles))
    return list(SENSE_INPUTS), inputs[kept], right[kept]

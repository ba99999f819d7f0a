"""Boosted trees that give each label a probability. It enters the joint model as one more observed predicate."""

from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

from semlink.arrays import Floats, Ints, group_sums
from semlink.errors import ModelError
from semlink.process import hidden

LOWEST_LOGARITHM = -12.0


def log_probabilities(mentions: Ints, scores: Floats, size: int) -> tuple[Floats, Floats]:
    """Of each row, and for each mention of a concept that is none of its candidates, whose score is 0."""
    totals = np.log1p(group_sums(mentions, np.exp(scores), size))
    return scores - totals[mentions], -totals


def of_labels(scores: Floats, owners: Ints) -> tuple[Floats, Floats, Floats]:
    """The log probabilities of the candidates, of each mention's NIL, and that it means none of its candidates."""
    size = len(scores) - len(owners)
    labels, others = (
        part.clip(LOWEST_LOGARITHM) for part in log_probabilities(np.append(owners, np.arange(size)), scores, size)
    )
    nils = labels[len(owners) :]
    return labels[: len(owners)], nils, np.logaddexp(nils, others)


def predict(trees: str, role: str, inputs: Sequence[tuple[list[str], Floats]]) -> list[Floats]:
    """For any of a model's sets of trees, which `role` names in errors. An input has columns' names, and rows."""
    booster, expected = _booster(trees, role)
    if any(names != expected for names, _ in inputs):
        raise ModelError(
            f"The model's {role} reads other features than this semlink has. Train it again, or omit --model."
        )
    rows = np.concatenate([rows for _, rows in inputs])
    scores = booster.predict(rows, num_threads=1) if len(rows) else np.zeros(0)
    return np.split(scores, np.cumsum([len(rows) for _, rows in inputs[:-1]], dtype=np.int64))


def log_odds(trees: str, names: list[str], rows: Floats) -> Floats:
    [probabilities] = predict(trees, "classifier of senses", [(names, rows)])
    odds: Floats = np.log(probabilities) - np.log1p(-probabilities)
    return odds.clip(LOWEST_LOGARITHM, -LOWEST_LOGARITHM)


def as_text(booster: Any) -> str:
    return str(booster.model_to_string()).partition("\nfeature_importances:")[0]


def contributions(trees: str, rows: Floats) -> Floats:
    """What each input adds to a row's score, and in a last column the score of a row of which nothing is known."""
    added: Floats = _booster(trees, "ranker")[0].predict(rows, pred_contrib=True, num_threads=1)
    return added


def load_lightgbm() -> ModuleType:
    """It is slow to import, and only the default model needs it."""
    try:
        with hidden("sklearn"):  # which is most of that time, for estimators that are not used
            return import_module("lightgbm")
    except OSError as error:
        raise ModelError(
            f"LightGBM needs the OpenMP runtime ({error}). Run `apt install libgomp1`, or `brew install libomp`."
        ) from error


@lru_cache(maxsize=6)
def _booster(trees: str, role: str) -> tuple[Any, list[str]]:
    lightgbm = load_lightgbm()
    try:
        return (booster := lightgbm.Booster(model_str=trees)), booster.feature_name()
    except lightgbm.basic.LightGBMError as error:
        raise ModelError(f"The model's {role} is damaged ({error}). Train it again, or omit --model.") from error

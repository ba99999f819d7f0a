"""Fitting a model's confidences to how often its answers are right."""

import numpy as np
from scipy.optimize import Bounds, minimize
from scipy.special import expit

from semlink.arrays import Bools, Floats
from semlink.inference.confidence import signs
from semlink.inference.solving import solve
from semlink.learning.examples import Example
from semlink.learning.perceptron import weighted
from semlink.model.weights import CALIBRATION_TERMS, Model
from semlink.workers import Workers

MOST_DOCUMENTS = 400


def calibrated(model: Model, training: Example, pool: Workers) -> Model:
    """A logistic regression. A mention whose concept is none of its labels counts too, as wrong."""
    atoms, ties, some = training.network.atoms, training.network.ties, training.documents < MOST_DOCUMENTS
    example = training.part(
        np.flatnonzero(some[atoms.mentions]), np.flatnonzero(some[ties.firsts] & some[ties.seconds])
    )
    network = weighted(example := example.seen_by(model), model)
    answer = solve(network, pool.map, checked=False)
    values, right = signs(network, answer, model)[example.labelled], (answer.atoms == example.gold)[example.labelled]
    weights = logistic_weights(values, right).round(3).tolist()
    return model.model_copy(update={"calibration": dict(zip(CALIBRATION_TERMS, weights, strict=True))})


def logistic_weights(values: Floats, right: Bools, highest: Floats | None = None) -> Floats:
    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = values @ weights
        total = np.logaddexp(0, scores).sum() - scores @ right + weights @ weights / 2
        return float(total), (expit(scores) - right) @ values + weights

    bounds = None if highest is None else Bounds(-np.inf, highest)
    best: Floats = minimize(loss, np.zeros(values.shape[1]), jac=True, bounds=bounds).x
    return best

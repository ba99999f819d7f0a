"""The averaged perceptron over MAP solutions (thesis §4.2.4), with a margin and a step size for each weight.

Unlabelled mentions are latent: the target is the best answer that gets the labelled ones right.
"""

from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
from scipy.optimize import minimize_scalar

from semlink.arrays import MISSING, Floats, Ints
from semlink.inference.network import Answer, Network, Ties, truths
from semlink.inference.solving import conditional_scores, probabilities, solve
from semlink.learning.examples import SLICES, Example
from semlink.model.formulas import Template, paid_as
from semlink.progress import Progress
from semlink.workers import Workers

MARGIN = 1.0
CLUSTER_MARGIN = 0.2  # for a decision about two NILs: smaller, so that their tie seldom outweighs a good candidate
STEP = 0.3
EXAMPLES_A_STEP = 4
_FORCED = 1_000.0


def learn(
    examples: list[Example],
    start: Floats,
    bounds: Floats,
    epochs: int,
    random: Random,
    pool: Workers,
    progress: Progress,
) -> Floats:
    """`bounds` has a row of lowest and a row of highest weights. The first epoch is left out of the average."""
    weights, squares, history = start.copy(), np.full(len(start), 1.0), []
    for epoch in range(1, epochs + 1):
        order = random.sample(examples, len(examples))
        with progress.stage(f"Training, epoch {epoch} of {epochs}", len(order)) as advance:
            for at in range(0, len(order), EXAMPLES_A_STEP):
                some = order[at : at + EXAMPLES_A_STEP]
                update = np.sum(list(pool.map(partial(_update, weights), some)), axis=0)
                squares += update**2
                weights = (weights + STEP * update / np.sqrt(squares)).clip(*bounds)
                if epoch > 1 or epochs == 1:
                    history.append(weights)
                advance(len(some))
    averaged: Floats = np.mean(history, axis=0)
    return averaged


def fit_temperature(examples: list[Example], weights: Floats, pool: Workers) -> float:
    """The divisor of the scores under which the right labels are most probable."""
    judged = list(pool.map(partial(_conditionals, weights), examples))

    def surprise(temperature: float) -> float:
        return -sum(
            float(np.log(probabilities(mentions, scores / temperature)[gold] + 1e-3).sum())
            for mentions, scores, gold in judged
        )

    return float(minimize_scalar(surprise, bounds=(0.05, 10), method="bounded").x)


def _weighted(example: Example, weights: Floats) -> Network:
    network = example.network
    scores = example.tie_features @ weights
    return Network(
        replace(network.atoms, scores=example.atom_features @ weights),
        replace(network.ties, scores=scores, templates=paid_as(network.ties.templates, scores)),
    )


def _conditionals(weights: Floats, example: Example) -> tuple[Ints, Floats, Ints]:
    network = _weighted(example, weights)
    return network.atoms.mentions, conditional_scores(network, solve(network)), example.gold[example.gold != MISSING]


def _update(weights: Floats, example: Example) -> Floats:
    network = _weighted(example, weights)
    target = solve(_nudged(network, example, _FORCED, _FORCED))
    rival = solve(_nudged(network, example, -MARGIN, -CLUSTER_MARGIN))
    return _counts(example, network, target) - _counts(example, network, rival)


def _nudged(network: Network, example: Example, bonus: float, cluster_bonus: float) -> Network:
    """The network with a bonus on each right label, and on each right decision about two tied gold NILs."""
    atoms, ties = network.atoms, network.ties
    scores = atoms.scores.copy()
    scores[example.gold[example.gold != MISSING]] += bonus
    judged = example.nil_ties
    firsts, seconds = np.unique([ties.firsts[judged], ties.seconds[judged]], axis=1)
    signs = np.where(example.entities[firsts] == example.entities[seconds], 1, -1)
    more = Ties(
        np.append(ties.firsts, firsts),
        np.append(ties.seconds, seconds),
        np.append(ties.templates, np.full(len(firsts), Template.SAME_NIL)),
        np.append(ties.scores, cluster_bonus * signs),
    )
    return Network(replace(atoms, scores=scores), more)


def _counts(example: Example, network: Network, answer: Answer) -> Floats:
    counts: Floats = example.atom_features[answer.atoms].sum(axis=0)
    paid = truths(network, answer)
    counts += paid @ example.tie_features
    # Across documents, pairs of NILs are the few that this formula decides, and the many linked pairs would drown them.
    across = SLICES["cross_document"]
    counts[across] = ((paid * example.nil_ties) @ example.tie_features)[across]
    return counts

"""The averaged perceptron over MAP solutions (thesis §4.2.4), with a margin and a step size for each weight.

Scopes and unlabelled mentions are latent (§4.4.2): the target is the best answer that gets the labelled ones right.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
from scipy.optimize import minimize_scalar

from semlink.arrays import MISSING, Floats, Ints
from semlink.inference.cascades import FORCED
from semlink.inference.network import NIL, Answer, Network, Ties, truths
from semlink.inference.solving import conditional_scores, probabilities, solve
from semlink.learning.examples import SLICES, Example
from semlink.model.formulas import FORMULAS, Template, paid_as
from semlink.model.scopes import SCOPES
from semlink.model.weights import LAST_RESORT, MAX_WEIGHT, SCOPE_GROUPS, SCOPED_CANDIDATE_GROUPS, TERMS, Model
from semlink.progress import Progress
from semlink.workers import Workers

MARGIN = 1.0
CLUSTER_MARGIN = 0.2  # for a decision about two NILs: smaller, so that their tie seldom outweighs a good candidate
STEP = 0.3
EXAMPLES_A_STEP = 4
_TEMPERATURE_EXAMPLES = 100
# Only these formulas, which decide between NIL clusters, may speak against identity.
_MAY_REPEL = ("nearest_long_form", "cross_document")


def learn(
    examples: list[Example], start: Model, epochs: int, random: Random, pool: Workers, progress: Progress
) -> Iterator[Model]:
    """The averaged model after each epoch. Later epochs leave the first out of the average."""
    weights = np.concatenate(list(map(start.vector, TERMS)))
    learned = np.array([term in start.weights.get(group, ()) for group, terms in TERMS.items() for term in terms])
    lowest = [
        0 if group in FORMULAS and group not in _MAY_REPEL else -MAX_WEIGHT for group in TERMS for _ in TERMS[group]
    ]
    squares = np.ones(len(weights))
    history: list[Floats] = []
    for epoch in range(1, epochs + 1):
        if epoch == 2:
            history = []
        order = random.sample(examples, len(examples))
        with progress.stage(f"Epoch {epoch} of {epochs}", len(order)) as advance:
            for at in range(0, len(order), EXAMPLES_A_STEP):
                some = order[at : at + EXAMPLES_A_STEP]
                # Without ties there is nothing to solve, and another process would cost more than it saves.
                updates = (pool.map if start.formulas else map)(partial(_update, _with(start, weights)), some)
                update = learned * np.sum(list(updates), axis=0)
                squares += update**2
                weights = (weights + STEP * update / np.sqrt(squares)).clip(lowest, MAX_WEIGHT)
                history.append(weights)
                advance(len(some))
        yield _with(start, np.mean(history or [weights], axis=0).round(3))


def fit_temperature(examples: list[Example], model: Model, random: Random, pool: Workers) -> float:
    """The divisor of the scores under which the right labels are most probable."""
    some = random.sample(examples, min(len(examples), _TEMPERATURE_EXAMPLES))
    judged = list(pool.map(partial(_conditionals, model), some))

    def surprise(temperature: float) -> float:
        return -sum(
            float(np.log(probabilities(mentions, scores / temperature)[gold] + 1e-3).sum())
            for mentions, scores, gold in judged
        )

    return round(float(minimize_scalar(surprise, bounds=(0.05, 10), method="bounded").x), 2)


def weighted(example: Example, model: Model) -> Network:
    """The example's network as `link` would score it."""
    atoms, ties = example.network.atoms, example.network.ties
    weights = np.concatenate(list(map(model.vector, TERMS)))
    scores = example.atom_features @ weights
    values = example.atom_features[atoms.own][:, SLICES["candidate"]].toarray()
    scores[atoms.own], best, as_nil = model.candidate_scores(atoms.mentions[atoms.own], values, example.scope_features)
    if not model.nil_competes:
        scores[atoms.concepts == NIL] = LAST_RESORT
    scopes = as_nil[atoms.mentions]
    scopes[atoms.own] = best
    tie_scores = example.tie_features @ weights
    return Network(
        replace(atoms, scores=scores, scopes=scopes),
        replace(ties, scores=tie_scores, templates=paid_as(ties.templates, tie_scores)),
    )


def _with(model: Model, weights: Floats) -> Model:
    named = {group: dict(zip(TERMS[group], weights[SLICES[group]].tolist(), strict=True)) for group in model.weights}
    own = {group: {term: named[group][term] for term in terms} for group, terms in model.weights.items()}
    return model.model_copy(update={"weights": own})


def _conditionals(model: Model, example: Example) -> tuple[Ints, Floats, Ints]:
    network = weighted(example, model)
    scores = conditional_scores(network, solve(network, checked=False))
    return network.atoms.mentions, scores, example.gold[example.gold != MISSING]


def _update(model: Model, example: Example) -> Floats:
    network = weighted(example, model)
    target = solve(_nudged(network, example, FORCED, FORCED), checked=False)
    rival = solve(_nudged(network, example, -MARGIN, -CLUSTER_MARGIN), checked=False)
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
    """The sum of each term over the answer's true groundings."""
    chosen = example.atom_features[answer.atoms]
    counts: Floats = chosen.sum(axis=0)
    in_scope = (network.atoms.scopes[answer.atoms] == np.arange(len(SCOPES))[:, None]).astype(np.float64)
    for mentions, scope_group, candidate_group in zip(in_scope, SCOPE_GROUPS, SCOPED_CANDIDATE_GROUPS, strict=True):
        counts[SLICES[scope_group]] = mentions @ example.scope_features
        counts[SLICES[candidate_group]] = (mentions @ chosen)[SLICES["candidate"]]
    paid = truths(network, answer)
    counts += paid @ example.tie_features
    # Across documents, pairs of NILs are the few that this formula decides, and the many linked pairs would drown them.
    across = SLICES["cross_document"]
    counts[across] = ((paid * example.nil_ties) @ example.tie_features)[across]
    return counts

"""The averaged perceptron over MAP solutions (thesis §4.2.4).

Scopes and unlabelled mentions are latent (§4.4.2): the target is the best answer that gets the labelled ones right.
A MAP solution stands in for the expectation in the likelihood's gradient. Where there are no ties, Gumbel noise on the
scores makes it a sample of the model, which is the better stand-in. With ties, it is asked to win by a margin instead.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
from scipy.optimize import minimize_scalar

from semlink.arrays import MISSING, Bools, Floats, Ints
from semlink.inference.cascades import FORCED
from semlink.inference.network import NIL, Answer, Network, Ties, truths
from semlink.inference.solving import conditional_scores, probabilities, solve
from semlink.learning.examples import SLICES, Example, slices
from semlink.model.formulas import FORMULAS, Template, paid_as
from semlink.model.scopes import SCOPES
from semlink.model.weights import LAST_RESORT, MAX_WEIGHT, SCOPE_GROUPS, SCOPED_CANDIDATE_GROUPS, Model
from semlink.progress import Progress
from semlink.workers import Workers

MARGIN = 1.0
CLUSTER_MARGIN = 0.4  # for a decision about two NILs: small, so that their tie seldom outweighs a good candidate
LOCAL_STEP, PAIR_STEP = 2.0, 0.6
RANKED_STEP = 0.03  # on top of a ranker, whose scores need little correcting
DAMPING = 300.0  # holds back weights that only a few mentions tell apart
SCOPE_STEP = 0.05  # nothing labels scopes, and with larger steps one of them takes every mention
EXAMPLES_A_STEP = 4
MOST_TIED_EXAMPLES = 150  # in an epoch: they are slow to solve, and the ties have few weights
_TEMPERATURE_EXAMPLES = 50
PAIR_GROUPS = ("carried", *FORMULAS)
# Only these formulas, which decide between NIL clusters, may speak against identity.
_MAY_REPEL = ("nearest_long_form", "cross_document")


class _Steps:
    """AdaGrad. The local features differ in scale and overlap, so their steps also undo their correlation."""

    def __init__(self, model: Model, learned: Bools) -> None:
        self._local_step = RANKED_STEP if model.ranks else LOCAL_STEP
        apart = _in_groups(model, (*PAIR_GROUPS, *model.added))
        self._sizes = learned * (PAIR_STEP * apart + SCOPE_STEP * _in_groups(model, SCOPE_GROUPS))
        self._local = learned & (self._sizes == 0)
        self._squares, self._products = np.ones(len(learned)), DAMPING * np.eye(self._local.sum())

    def scaled(self, update: Floats) -> Floats:
        local = update[self._local]
        self._squares += update**2
        self._products += np.outer(local, local)
        spreads, axes = np.linalg.eigh(self._products)
        step: Floats = self._sizes * update / np.sqrt(self._squares)
        step[self._local] = self._local_step * axes @ (local @ axes / np.sqrt(spreads))
        return step


def learn(
    examples: list[Example],
    start: Model,
    groups: Collection[str],
    epochs: int,
    random: Random,
    pool: Workers,
    progress: Progress,
) -> Iterator[Model]:
    """The averaged model after each epoch of learning these groups. Later averages leave out the first."""
    weights = np.concatenate(list(map(start.vector, start.terms)))
    learned = np.array([term in start.weights.get(group, ()) for group, terms in start.terms.items() for term in terms])
    lowest = np.where(_in_groups(start, FORMULAS) & ~_in_groups(start, _MAY_REPEL), 0, -MAX_WEIGHT)
    steps = _Steps(start, learned & _in_groups(start, groups))
    history: list[Floats] = []
    for epoch in range(1, epochs + 1):
        if epoch == 2:
            history = []
        order = random.sample(examples, min(len(examples), MOST_TIED_EXAMPLES) if start.formulas else len(examples))
        with progress.stage(f"Epoch {epoch} of {epochs}", len(order)) as advance:
            for at in range(0, len(order), EXAMPLES_A_STEP):
                some = order[at : at + EXAMPLES_A_STEP]
                # Without ties there is nothing to solve, and another process would cost more than it saves.
                seeded = [(example, random.getrandbits(64)) for example in some]
                updates = (pool.map if start.formulas else map)(partial(_update, _with(start, weights)), seeded)
                weights = (weights + steps.scaled(np.sum(list(updates), axis=0))).clip(lowest, MAX_WEIGHT)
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
    weights = np.concatenate(list(map(model.vector, model.terms)))
    weights = np.pad(weights, (0, example.atom_features.shape[1] - len(weights)))  # a baseline has no added formulas
    weights[SLICES["candidate"]] = 0  # they depend on the scope
    scores = example.atom_features @ weights
    values = example.atom_features[atoms.own][:, SLICES["candidate"]].toarray()
    own, best, as_nil = model.candidate_scores(atoms.mentions[atoms.own], values, example.scope_features)
    scores[atoms.own] += own
    if not model.nil_competes:
        scores[atoms.concepts == NIL] = LAST_RESORT
    scopes = as_nil[atoms.mentions]
    scopes[atoms.own] = best
    tie_scores = example.tie_features @ weights
    return Network(
        replace(atoms, scores=scores, scopes=scopes),
        replace(ties, scores=tie_scores, templates=paid_as(ties.templates, tie_scores)),
    )


def _in_groups(model: Model, groups: Collection[str]) -> Bools:
    return np.array([group in groups for group, terms in model.terms.items() for _ in terms])


def _with(model: Model, weights: Floats) -> Model:
    terms, places = model.terms, slices(model.terms)
    named = {group: dict(zip(terms[group], weights[places[group]].tolist(), strict=True)) for group in model.weights}
    own = {group: {term: named[group][term] for term in some} for group, some in model.weights.items()}
    return model.model_copy(update={"weights": own})


def _conditionals(model: Model, example: Example) -> tuple[Ints, Floats, Ints]:
    network = weighted(example, model)
    scores = conditional_scores(network, solve(network, checked=False))
    return network.atoms.mentions, scores, example.gold[example.gold != MISSING]


def _update(model: Model, seeded: tuple[Example, int]) -> Floats:
    example, gumbel = seeded[0], np.random.default_rng(seeded[1]).gumbel
    network = weighted(example, model)
    if not model.formulas:
        noisy = network.atoms.scores + gumbel(size=len(network.atoms.scores))
        network = Network(replace(network.atoms, scores=noisy), network.ties)
    target = solve(_nudged(network, example, FORCED, FORCED), checked=False)
    rival = solve(_nudged(network, example, -MARGIN if model.formulas else 0, -CLUSTER_MARGIN), checked=False)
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

"""How probable each mention's answer is."""

import numpy as np
from scipy.special import expit, logit

from semlink.arrays import Floats, group_sums
from semlink.inference.network import NIL, Answer, Network
from semlink.inference.solving import conditional_scores, probabilities
from semlink.model.weights import CALIBRATION_TERMS, Model

_SUREST = 0.999


def confidences(network: Network, answer: Answer, model: Model) -> Floats:
    """Without a calibration, the answer's share among its mention's labels."""
    if model.calibration is None:
        return _shares(network, answer, model)
    weights = np.array([model.calibration.get(term, 0.0) for term in CALIBRATION_TERMS])
    calibrated: Floats = expit((signs(network, answer, model) * weights).sum(axis=1))
    return calibrated


def signs(network: Network, answer: Answer, model: Model) -> Floats:
    """A column for each calibration term.

    A share alone is too sure: the right concept may be no label at all, and ties count one name's evidence many times.
    """
    atoms = network.atoms
    nil, lone = atoms.concepts[answer.atoms] == NIL, np.bincount(atoms.mentions) == 1
    share, alone = (
        _odds(_shares(network, answer, model)),
        _odds(probabilities(atoms.mentions, atoms.scores)[answer.atoms]),
    )
    listed = np.log(group_sums(atoms.mentions, np.exp(atoms.scores) * (atoms.own | (atoms.concepts == NIL))) + 1e-9)
    carried = ~nil & ~atoms.own[answer.atoms]
    probability = _odds(np.exp(atoms.scores[answer.atoms]))
    columns = {
        "bias": np.ones(len(nil)),
        "share": share * ~lone,
        "share_alone": alone * ~lone,
        "probability": probability * ~lone,
        "listed": listed.clip(-3, 1) * ~carried,
        "nil": nil,
        "carried": carried,
        "lone": lone,
        "lone_probability": probability * lone,
    }
    return np.column_stack([columns[term] for term in CALIBRATION_TERMS])


def _shares(network: Network, answer: Answer, model: Model) -> Floats:
    return probabilities(network.atoms.mentions, conditional_scores(network, answer) / model.temperature)[answer.atoms]


def _odds(shares: Floats) -> Floats:
    odds: Floats = logit(shares.clip(1 - _SUREST, _SUREST))
    return odds

"""Labelled documents to a model."""

from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from semlink.arrays import batches
from semlink.evaluation.gold import GoldDocument
from semlink.learning.copies import without_copies
from semlink.learning.examples import SLICES, make_examples
from semlink.learning.namesakes import with_namesakes
from semlink.learning.perceptron import fit_temperature, learn
from semlink.learning.repeats import label_repeats
from semlink.linker.linking import BATCH_CHARACTERS
from semlink.model.formulas import FORMULAS
from semlink.model.weights import DEFAULT_VARIANT, MAX_WEIGHT, TERMS, Model
from semlink.progress import SILENT, Progress
from semlink.workers import Workers

_START = {"candidate": {"prior": 1.0}}


def train(
    inventory: Path, documents: list[GoldDocument], *, epochs: int = 3, seed: int = 0, progress: Progress = SILENT
) -> Model:
    """The documents must not be among the inventory's articles, or their own links would give the answers away."""
    random = Random(seed)
    start = Model(name=DEFAULT_VARIANT, weights={group: _START.get(group, {}) for group in TERMS})
    bounds = np.array([_bounds(group) for group, terms in TERMS.items() for _ in terms]).T
    with Workers() as pool:
        with progress.stage("Labelling repeats and making namesakes"):
            work = batches(((document, len(document.text)) for document in without_copies(documents)), BATCH_CHARACTERS)
            named = [item for some in pool.map(partial(label_repeats, inventory), work) for item in some]
            documents = with_namesakes(named, random)
        examples = make_examples(inventory, documents, start, pool, progress)
        weights = learn(
            examples, np.concatenate(list(map(start.vector, TERMS))), bounds, epochs, random, pool, progress
        )
        with progress.stage("Fitting the confidences"):
            temperature = fit_temperature(examples, weights, pool)
    learned = {
        group: dict(zip(terms, weights[SLICES[group]].round(3).tolist(), strict=True)) for group, terms in TERMS.items()
    }
    return Model(name=start.name, temperature=round(temperature, 2), weights=learned)


def _bounds(group: str) -> tuple[float, float]:
    # Only the formulas that decide between NIL clusters may speak against identity.
    if group in FORMULAS and group not in ("nearest_long_form", "cross_document"):
        return 0, MAX_WEIGHT
    return -MAX_WEIGHT, MAX_WEIGHT

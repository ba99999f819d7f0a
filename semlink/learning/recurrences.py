"""The default model's weights for ties across documents: the log odds that two tied NILs are one thing.

Such pairs are too few for the perceptron, which sees only a sample of the documents, to weigh a dozen terms.
"""

from dataclasses import replace
from random import Random

import numpy as np

from semlink.arrays import Bools, Floats
from semlink.evaluation.gold import GoldDocument
from semlink.inventory.index import open_index
from semlink.learning.calibrating import logistic_weights
from semlink.learning.examples import SLICES
from semlink.learning.grounding import Grounder
from semlink.learning.hiding import hidden, with_several_names
from semlink.learning.namesakes import with_namesakes
from semlink.learning.repeats import Names
from semlink.model.formulas import FORMULAS
from semlink.model.weights import Model

FEWEST_PAIRS = 100  # of each kind
# In log odds. On the web, people share a name more often than in the training documents.
MORE_NAMESAKES = 1.0
# A name alone is no reason to join two NILs, though in a wiki, whose titles are distinct, it mostly would be.
HIGHEST_WEIGHTS = {"bias": -0.2, "one_word": 0.0}
INITIALLED = 0.15  # editors seldom link a name by its initials
_FORMULA = FORMULAS["cross_document"]


def learn_recurrences(
    grounder: Grounder, named: list[tuple[GoldDocument, Names]], random: Random
) -> dict[str, float] | None:
    """For the terms that the grounder's model has. None where the examples are too few."""
    if not (terms := list(grounder.model.weights.get(_FORMULA.name, ()))):
        return None
    values, same = judged_pairs(grounder, named, random)
    if min(same.sum(), (~same).sum()) < FEWEST_PAIRS:
        return None
    highest = np.array([HIGHEST_WEIGHTS.get(term, np.inf) for term in terms])
    weights = logistic_weights(values[:, list(map(_FORMULA.terms.index, terms))], same, highest)
    weights -= MORE_NAMESAKES * (np.array(terms) == "person")
    return dict(zip(terms, weights.round(3).tolist(), strict=True))


def judged_pairs(grounder: Grounder, named: list[tuple[GoldDocument, Names]], random: Random) -> tuple[Floats, Bools]:
    """The terms of each tie between two gold NILs, and whether they are one thing."""
    index, documents = open_index(grounder.inventory), with_namesakes(named, random, INITIALLED)
    documents, articles = hidden(index, documents, grounder.articles, with_several_names(index, documents))
    # These terms need no ranker and no parse. Every mention leans NIL, and so has a context.
    ties = {
        name: grounder.model.weights[name] for name in ("person_name", _FORMULA.name) if name in grounder.model.weights
    }
    model = Model(name="recurrences", weights={"nil": {"bias": 1.0}, **ties})
    example = replace(grounder, model=model, parser=None, articles=articles, rankers=[None]).example(
        documents, "Pairing the recurrences of unknown names"
    )
    values, ends = example.tie_features[:, SLICES[_FORMULA.name]].toarray(), example.network.ties
    judged = example.nil_ties & (values[:, 0] > 0)
    return values[judged], example.entities[ends.firsts[judged]] == example.entities[ends.seconds[judged]]

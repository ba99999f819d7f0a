"""Hide concepts with several names from SEMLINK_HOME's inventory: score_hidden_variants.py GOLD

Prints B³ over their mentions, for the default model and for clustering by string.
"""

import os
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from semlink.arrays import MISSING, numbered
from semlink.evaluation.measures import MEASURES, precision_recall_f, statistics
from semlink.evaluation.pairing import Pair, Side
from semlink.evaluation.reading import read_gold
from semlink.home import Home
from semlink.inference.network import NIL
from semlink.inference.solving import solve
from semlink.inventory.index import open_index
from semlink.inventory.withholding import Article
from semlink.learning.grounding import Grounder
from semlink.learning.hiding import hidden
from semlink.learning.perceptron import weighted
from semlink.model.variants import choose_model
from semlink.process import take_over
from semlink.progress import SILENT
from semlink.workers import Workers


def hidden_example(gold, model):
    """Every concept that the gold file writes with two or more capitalised names is hidden."""
    inventory, documents = Home(Path(os.environ["SEMLINK_HOME"])).inventory(), read_gold([Path(gold)], SILENT)
    names = defaultdict(set)
    for document in documents:
        for one in document.mentions:
            if one.concept and document.text[one.start].isupper():
                names[one.concept].add(document.text[one.start : one.end].lower())
    titles = {title for title, some in names.items() if len(some) > 1}
    documents, withheld = hidden(open_index(inventory), documents, {}, titles)
    everywhere = Article.outside(np.unique(np.concatenate([article.hidden for article in withheld.values()])))
    articles = {document.name: everywhere for document in documents}
    for document in documents:  # only those mentions keep their gold
        document.mentions = [
            one if one.cluster in titles else type(one)(start=one.start, end=one.end) for one in document.mentions
        ]
    texts = [
        document.text[one.start : one.end].lower()
        for document in documents
        for one in sorted(document.mentions, key=lambda one: (one.start, one.end))
        if one.cluster
    ]
    with Workers() as pool:
        return Grounder(inventory, model, None, articles, pool, SILENT, [model.ranker]).example(documents, ""), texts


def b_cubed(entities, clusters):
    pairs = [
        Pair(0, Side(None, entity), Side(None, cluster), False)
        for entity, cluster in zip(entities, clusters, strict=True)
    ]
    scores = precision_recall_f(statistics(pairs, 1)[0, [measure.key for measure in MEASURES].index("b3")])
    return "P {:.1%}, R {:.1%}, F1 {:.1%}".format(*scores)


def main(gold):
    example, texts = hidden_example(gold, model := choose_model().light)
    network, judged = weighted(example, model), example.entities != MISSING
    answer = solve(network)
    labels, entities = network.atoms.concepts[answer.atoms], example.entities[judged].tolist()
    print(f"{len(texts):,} mentions of {len(set(entities)):,} concepts, {np.mean(labels[judged] == NIL):.1%} NIL")
    print("by string:", b_cubed(entities, numbered(texts)[0].tolist()))
    print("semlink:", b_cubed(entities, np.where(labels == NIL, -1 - answer.nil_clusters, labels)[judged].tolist()))


if __name__ == "__main__":
    take_over()
    main(*sys.argv[1:])

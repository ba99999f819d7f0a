"""An answer written back to the graph as links and clusters."""

import numpy as np
import pyarrow as pa

from semlink.arrays import Bools, Floats, Ints, find, ranks
from semlink.graph.engine import Engine, column
from semlink.graph.schema import KEY, MENTION_BITS, documents_of
from semlink.graph.store import Store
from semlink.inference.network import NIL, Answer
from semlink.inventory.identity import durable_id
from semlink.linker.across import Corpus
from semlink.linker.network import Touched


def write_answer(store: Store, corpus: Corpus, touched: Touched, answer: Answer, confidences: Floats) -> None:
    """The last step is the run's one commit. Until then, the new documents count as unfinished."""
    engine = store.engine
    concepts = touched.network.atoms.concepts[answer.atoms]
    clusters = _cluster_ids(corpus, touched, answer, concepts)
    _add_clusters(engine, corpus, touched, clusters, concepts)

    def add(which: Bools) -> None:
        shared = {"mention": touched.mentions, "confidence": confidences.round(4)}
        links = pa.table({**shared, "concept": concepts}).select([0, 2, 1])
        engine.add_edges("HAS_CONCEPT", links.filter(which & (concepts != NIL)))
        solved = {"tranche": touched.mentions[answer.tranches], "optimal": answer.optimal}
        engine.add_edges(
            "IN_CLUSTER", pa.table({**shared, "cluster": clusters, **solved}).select([0, 2, 1, 3, 4]).filter(which)
        )

    new = documents_of(touched.mentions) >= corpus.first_new
    moved = ~new & (clusters != touched.clusters)
    add(new)
    with engine.transaction():
        if moved.any():
            engine.change("corpus/forget_answers", mentions=touched.mentions[moved].tolist())
            add(moved)
        store.note(documents=int(corpus.documents[-1]))


def _cluster_ids(corpus: Corpus, touched: Touched, answer: Answer, concepts: Ints) -> Ints:
    """A linked cluster is named by its concept, and a NIL cluster by its earliest mention."""
    nil = concepts == NIL
    clusters = np.empty(len(concepts), dtype=np.int64)
    known, inverse = np.unique(concepts[~nil], return_inverse=True)
    clusters[~nil] = np.array([durable_id(corpus.name, f"concept {concept}") for concept in known.tolist()], np.int64)[
        inverse
    ]
    founders, inverse = np.unique(answer.nil_clusters[nil], return_inverse=True)
    ids = touched.mentions[founders]
    places = zip(
        founders.tolist(),
        find(corpus.documents, documents_of(ids)).tolist(),
        (ids % 2**MENTION_BITS).tolist(),
        strict=True,
    )
    names = [
        f"mention {(corpus.names[document], place, touched.texts[founder])!a}" for founder, document, place in places
    ]
    clusters[nil] = np.array([durable_id(corpus.name, name) for name in names], np.int64)[inverse]
    return clusters


def _add_clusters(engine: Engine, corpus: Corpus, touched: Touched, clusters: Ints, concepts: Ints) -> None:
    longest = np.flatnonzero(ranks(clusters, np.array([len(text) for text in touched.texts], dtype=np.int64)) == 0)
    stored = column(engine.run_for("corpus/clusters", clusters=clusters[longest].tolist()), "cluster")
    longest = longest[~np.isin(clusters[longest], stored)]
    ids, denoted = clusters[longest], concepts[longest]
    linked = denoted != NIL
    found = engine.run_for("corpus/titles", concepts=denoted[linked].tolist())
    titles = dict(zip(found["concept"].to_pylist(), found["title"].to_pylist(), strict=True))
    labels = [
        " ".join(touched.texts[mention].split()) if concept == NIL else titles[concept]
        for mention, concept in zip(longest.tolist(), denoted.tolist(), strict=True)
    ]
    nodes = {
        KEY: ids,
        "label": pa.array(labels, pa.string()),
        "id": pa.array([f"{cluster:016x}" for cluster in ids.tolist()], pa.string()),
        "corpus": pa.repeat(corpus.name, len(ids)),
        "nil": ~linked,
    }
    engine.add_nodes("Cluster", pa.table(nodes))
    engine.add_edges("DENOTES", pa.table({"cluster": ids[linked], "concept": denoted[linked]}))

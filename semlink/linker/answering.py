"""An answer written back to the graph as links and clusters."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from semlink.arrays import Bools, Floats, Ints, find, ranks
from semlink.graph.engine import Engine, column
from semlink.graph.schema import KEY, MENTION_BITS, documents_of
from semlink.inference.network import NIL, Answer
from semlink.inventory.identity import durable_id
from semlink.linker.across import Corpus
from semlink.linker.network import Touched
from semlink.model.scopes import scope_names


def write_answer(
    engine: Engine, corpus: Corpus, touched: Touched, answer: Answer, confidences: Floats, commit: Callable[[int], None]
) -> None:
    """The last step is the run's one commit, with its last document. Until then, the new ones count as unfinished."""
    concepts = touched.network.atoms.concepts[answer.atoms]
    clusters = _cluster_ids(corpus, touched, answer, concepts)
    _add_clusters(engine, corpus, touched, clusters, concepts)

    links = pa.table({"mention": touched.mentions, "concept": concepts, "confidence": confidences.round(4)})
    memberships = pa.table(
        {
            "mention": touched.mentions,
            "cluster": clusters,
            "confidence": links["confidence"],
            "tranche": touched.mentions[answer.tranches],
            "optimal": answer.optimal,
        }
    )

    def add(which: Bools) -> None:
        engine.add_edges("HAS_CONCEPT", links.filter(which & (concepts != NIL)))
        engine.add_edges("IN_CLUSTER", memberships.filter(which))

    def rescope(which: Bools) -> None:
        scopes = touched.network.atoms.scopes[answer.atoms]
        changed = which & (scopes != touched.scopes)
        engine.update_nodes("Mention", pa.table({KEY: touched.mentions, "scope": scope_names(scopes)}).filter(changed))

    new = documents_of(touched.mentions) >= corpus.first_new
    moved = ~new & (clusters != touched.clusters)
    add(new)
    rescope(new)
    with engine.transaction():
        if moved.any():
            engine.change("corpus/forget_answers", mentions=touched.mentions[moved].tolist())
            add(moved)
            rescope(moved)
        commit(int(corpus.documents[-1]))


def _cluster_ids(corpus: Corpus, touched: Touched, answer: Answer, concepts: Ints) -> Ints:
    """A linked cluster is named by its concept, and a NIL cluster by its earliest mention."""
    documents, places = find(corpus.documents, documents_of(touched.mentions)), touched.mentions % 2**MENTION_BITS

    def name(mention: int) -> str:
        if concepts[mention] != NIL:
            return f"concept {concepts[mention]}"
        return f"mention {(corpus.names[documents[mention]], int(places[mention]), touched.texts[mention])!a}"

    groups = np.where(concepts == NIL, -1 - answer.nil_clusters, concepts)
    _, earliest, group = np.unique(groups, return_index=True, return_inverse=True)
    return np.array([durable_id(corpus.name, name(mention)) for mention in earliest.tolist()], dtype=np.int64)[group]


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

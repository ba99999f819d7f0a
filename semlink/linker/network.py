"""The part of a corpus's ground network that a run touches, read from the graph."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from semlink.arrays import MISSING, Ints, find
from semlink.graph.engine import Engine, column
from semlink.graph.schema import documents_of
from semlink.inference.network import Atoms, Network, Ties
from semlink.inference.problem import components
from semlink.linker.across import Corpus
from semlink.model.scopes import scope_numbers

_ROWS_A_DOCUMENT = 1_000


@dataclass(frozen=True)
class Touched:
    network: Network
    mentions: Ints  # the id of each of the network's mentions
    texts: list[str]
    clusters: Ints  # from an earlier run; -1 for a new mention
    scopes: Ints  # as the graph has them


def read_touched(engine: Engine, corpus: Corpus) -> Touched:
    """The new mentions, and the old ones that ties connect to a new or a replaced mention."""

    def read(name: str, documents: Ints) -> pa.Table:
        return engine.run_for(f"network/{name}", _ROWS_A_DOCUMENT, documents=documents.tolist())

    ties = read("ties", corpus.documents)
    ties = ties.filter(np.isin(documents_of(column(ties, "first")), corpus.documents))
    tied, ends = np.unique([column(ties, "first"), column(ties, "second")], return_inverse=True)
    bereft = np.empty(0, dtype=np.int64)
    if len(corpus.replaced) and corpus.documents[0] < corpus.first_new:
        bereft = column(read("tied_to", corpus.replaced), "mention")
        bereft = bereft[np.isin(documents_of(bereft), corpus.documents)]
    parts = components(len(tied), ends[0], ends[1])
    changed = (documents_of(tied) >= corpus.first_new) | np.isin(tied, bereft)
    reached = np.union1d(tied[np.isin(parts, parts[changed])], bereft)

    documents = np.union1d(documents_of(reached), corpus.documents[corpus.documents >= corpus.first_new])
    mentions = read("mentions", documents)
    ids = column(mentions, "mention")
    wanted = np.flatnonzero((documents_of(ids) >= corpus.first_new) | np.isin(ids, reached))
    mentions = mentions.take(wanted[np.argsort(ids[wanted])])
    ids = column(mentions, "mention")
    candidates = read("candidates", documents)
    candidates = candidates.filter(find(ids, column(candidates, "mention")) != MISSING)
    ties = ties.filter(find(ids, column(ties, "first")) != MISSING)

    atoms, _ = Atoms.joined(
        Atoms.of_nils(column(mentions, "score", float), scope_numbers(mentions["nil_scope"])),
        Atoms(
            find(ids, column(candidates, "mention")),
            column(candidates, "concept"),
            column(candidates, "score", float),
            ~column(candidates, "carried", bool),
            scope_numbers(candidates["scope"]),
        ),
    )
    firsts, seconds = (find(ids, column(ties, end)) for end in ("first", "second"))
    network = Network(atoms, Ties(firsts, seconds, column(ties, "template"), column(ties, "score", float)))
    return Touched(
        network, ids, mentions["text"].to_pylist(), column(mentions, "cluster"), scope_numbers(mentions["scope"])
    )

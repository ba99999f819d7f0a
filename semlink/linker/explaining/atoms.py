"""A document's ground atoms as the graph holds them, and each one's score as values times weights."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from semlink.arrays import MISSING, Floats, Ints, find, group_sums
from semlink.graph.engine import Engine, column
from semlink.graph.schema import MENTION_BITS, mention_range
from semlink.inference.network import NIL
from semlink.model.additions import VALUE
from semlink.model.scopes import scope_numbers
from semlink.model.weights import LAST_RESORT, SCOPE_GROUPS, SCOPED_CANDIDATE_GROUPS, Model


@dataclass(frozen=True)
class Weighed:
    """Some atoms' values under one group of weights."""

    atoms: Ints
    formula: str
    terms: list[str]
    values: Floats  # a row for each atom
    weights: Floats  # one row for all, or one for each


@dataclass(frozen=True)
class DocumentAtoms:
    """The atoms are each mention's NIL, and then the candidates."""

    recipe: int
    layout: str | None  # the names of the values of a NIL, of a scope and of a candidate; None without evidence
    mentions: pa.Table  # ascending
    candidates: pa.Table  # by mention and concept
    carriers: pa.Table  # by mention and source
    supports: pa.Table  # the groundings of added local formulas

    @cached_property
    def owners(self) -> Ints:
        """Each atom's mention, as its row."""
        ids = column(self.mentions, "mention")
        return np.append(np.arange(len(ids)), find(ids, column(self.candidates, "mention")))

    @cached_property
    def concepts(self) -> Ints:
        return np.append(np.full(len(self.mentions), NIL), column(self.candidates, "concept"))

    @cached_property
    def scores(self) -> Floats:
        """Without the added formulas."""
        return np.append(column(self.mentions, "score", float), column(self.candidates, "score", float))

    @cached_property
    def full_scores(self) -> Floats:
        return self.scores + group_sums(self._supported, column(self.supports, "score", float), len(self.scores))

    @cached_property
    def own(self) -> Ints:
        return len(self.mentions) + np.flatnonzero(~column(self.candidates, "carried", bool))

    @cached_property
    def sources(self) -> Ints:
        """For a carried candidate, the atom of the longer mention that it came from. For the others, MISSING."""
        sources = np.full(len(self.owners), MISSING)
        labels = self._labels
        own, longer = {labels[atom]: atom for atom in self.own.tolist()}, defaultdict(list)
        for mention, source in zip(*self.carriers.to_pydict().values(), strict=True):
            longer[mention].append(source)
        for atom in (len(self.mentions) + np.flatnonzero(column(self.candidates, "carried", bool))).tolist():
            mention, concept = labels[atom]
            sources[atom] = next((own[one, concept] for one in longer[mention] if (one, concept) in own), MISSING)
        return sources

    def added(self, model: Model) -> Iterator[Weighed]:
        """Under the added local formulas, whose values are never dropped."""
        formulas, values = np.array(self.supports["formula"].to_pylist()), column(self.supports, VALUE, float)
        for formula in np.unique(formulas).tolist():
            rows = formulas == formula
            yield Weighed(self._supported[rows], formula, [VALUE], values[rows, None], model.vector(formula))

    def weighed(self, model: Model) -> Iterator[Weighed]:
        """Over all of them, an atom's values times their weights add up to its score. Nothing without evidence."""
        if not (values := self._values()):
            return
        of_nil, of_scope, of_candidate = values
        nils, own = np.arange(len(self.mentions)), self.own

        def under(formula: str, atoms: Ints, named: dict[str, Floats], rows: Ints) -> Weighed:
            weights = {term: weight for term, weight in model.weights.get(formula, {}).items() if term in named}
            return Weighed(
                atoms, formula, list(weights), _stacked(named, list(weights), rows), np.array([*weights.values()])
            )

        if model.nil_competes:
            yield under("nil", nils, of_nil, nils)
        else:
            yield Weighed(nils, "nil", ["last_resort"], np.ones((len(nils), 1)), np.array([LAST_RESORT]))
        yield under("candidate", own, of_candidate, np.arange(len(own)))

        carried = np.flatnonzero(self.sources != MISSING)
        inherited = find(own, self.sources[carried])
        named = {term: values[self.owners[carried]] for term, values in of_nil.items()}
        named |= {term: values[inherited] for term, values in of_candidate.items()}
        yield under("carried", carried, named, np.arange(len(carried)))

        if model.scoped:
            scopes = scope_numbers(self.candidates["scope"])[own - len(nils)]
            as_nil = scope_numbers(self.mentions["scope"])[self.owners[own]]
            weights = np.array([[model.weights.get(one, {}).get(term, 0) for term in of_scope] for one in SCOPE_GROUPS])
            for scope, formula in enumerate(SCOPE_GROUPS):
                rows = np.flatnonzero(scopes == scope)
                yield under(SCOPED_CANDIDATE_GROUPS[scope], own[rows], of_candidate, rows)
                # A score counts from the scope that its mention has as a NIL, so only another scope adds to it.
                rows = rows[as_nil[rows] != scope]
                scoped = _stacked(of_scope, list(of_scope), self.owners[own[rows]])
                yield Weighed(own[rows], formula, list(of_scope), scoped, weights[scope] - weights[as_nil[rows]])

    @cached_property
    def _labels(self) -> list[tuple[int, int]]:
        return list(zip(column(self.mentions, "mention")[self.owners].tolist(), self.concepts.tolist(), strict=True))

    @cached_property
    def _supported(self) -> Ints:
        """The atom of each row of `supports`."""
        atoms = {label: atom for atom, label in enumerate(self._labels)} if len(self.supports) else {}
        labels = zip(self.supports["mention"].to_pylist(), self.supports["concept"].to_pylist(), strict=True)
        return np.array([atoms[label] for label in labels], dtype=np.int64)

    def _values(self) -> list[dict[str, Floats]]:
        """By term: of each mention's NIL, of its scope, and of each own candidate."""
        if self.layout is None or not len(self.mentions):
            return []
        of_nil, of_scope, of_candidate = (part.split(",") for part in self.layout.split(";"))
        packed, head = self.mentions["evidence"].to_pylist(), 4 * (len(of_nil) + len(of_scope))
        heads = np.frombuffer(b"".join(one[:head] for one in packed), np.float32).reshape(len(packed), -1).T
        tails = np.frombuffer(b"".join(one[head:] for one in packed), np.float32).reshape(-1, len(of_candidate)).T
        if tails.shape[1] != len(self.own):  # a user has deleted some candidates
            return []
        parts = (of_nil, heads[: len(of_nil)]), (of_scope, heads[len(of_nil) :]), (of_candidate, tails)
        return [dict(zip(terms, values, strict=True)) for terms, values in parts]


def read_atoms(engine: Engine, documents: list[int]) -> Iterator[DocumentAtoms]:
    """Of ascending documents that lie close together."""
    ways = engine.run("explain/documents", first=documents[0], last=documents[-1]).to_pylist()
    way_of = {way["document"]: way for way in ways}
    within, tables = mention_range(documents[0], documents[-1] + 1), []
    for name, keys in (("mentions", ()), ("candidates", ("concept",)), ("carriers", ("source",)), ("supports", ())):
        rows = engine.run(f"explain/{name}", **within)
        rows = rows.take(np.lexsort([column(rows, key) for key in (*keys, "mention")]))
        tables.append((rows, column(rows, "mention") >> MENTION_BITS))
    for document in documents:
        parts = (rows[slice(*np.searchsorted(owners, [document, document + 1]))] for rows, owners in tables)
        yield DocumentAtoms(way_of[document]["recipe"], way_of[document]["layout"], *parts)


def _stacked(named: dict[str, Floats], terms: list[str], rows: Ints) -> Floats:
    return np.array([named[term][rows] for term in terms], dtype=np.float64).reshape(len(terms), len(rows)).T

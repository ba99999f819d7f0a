"""One mention's explanation, put together from the graph."""

from collections.abc import Iterable

import numpy as np

from semlink.arrays import MISSING, find
from semlink.errors import InputError, ModelError
from semlink.graph.schema import MENTION_BITS, documents_of
from semlink.graph.store import Store
from semlink.inference.network import NIL
from semlink.linker.cluster_ids import cluster_text
from semlink.linker.corpus import Corpus
from semlink.linker.corrections.requests import Place, target
from semlink.linker.deciding import Setting
from semlink.linker.explaining.atoms import DocumentAtoms, read_atoms
from semlink.linker.explaining.records import CorrectionNote, Explanation, Label, Offer, Share, Span, Tie
from semlink.linker.explaining.replaying import Replay, replay
from semlink.linker.explaining.standpoint import Standpoint
from semlink.linker.linking import setting_of
from semlink.linker.locating import find_mentions
from semlink.model.scopes import SCOPES
from semlink.model.weights import Order
from semlink.progress import SILENT
from semlink.workers import Workers


def place_of(written: str) -> Place:
    if not isinstance(place := target(written), Place):
        raise InputError(f'"{written}" names no mention. Give DOCUMENT:START or DOCUMENT:START-END.')
    return place


def explain_stored(store: Store, corpus: str, place: Place) -> Explanation:
    setting = setting_of(store, Corpus.existing(store.engine, corpus), Workers(1), SILENT)
    return explain(setting, place, store.record.build)


def explain(setting: Setting, place: Place, build: int) -> Explanation:
    """`build` is that of the setting's inventory."""
    return _Composer(setting, int(find_mentions(setting.engine, setting.corpus, place)[0]), build).explanation()


class _Composer:
    def __init__(self, setting: Setting, mention: int, build: int) -> None:
        self._setting, self._mention = setting, mention
        self._notes: list[str] = []
        [atoms] = read_atoms(setting.engine, [mention >> MENTION_BITS])
        self._model = setting.recipes[atoms.recipe].model
        self._replay = self._replayed(atoms, build)
        self._atoms = self._replay.atoms if self._replay else atoms
        self._weighed = list(self._atoms.weighed(self._model))
        self._view = view = Standpoint(setting, mention, self._model.order)
        self._offers = setting.engine.run("network/offers", mentions=[mention]).to_pylist()
        self._ties = setting.engine.run("explain/ties", mention=mention).to_pylist()
        others = find(
            view.near.mentions, np.array([tie[end] for tie in self._ties for end in ("first", "second")], int)
        )
        concepts = np.union1d(view.network.atoms.concepts[view.atoms], view.answers[others])
        rows = setting.engine.run_for("corpus/titles", concepts=concepts.tolist()).to_pylist()
        self._names: dict[int, tuple[str | None, str | None]] = {NIL: (None, None)}
        self._names |= {row["concept"]: (row["title"], row["own_id"]) for row in rows}

    def explanation(self) -> Explanation:
        view, model = self._view, self._model
        labels = sorted(
            map(self._label, view.atoms.tolist()), key=lambda one: (not one.chosen, -one.total, one.concept or "")
        )
        if model.order is not Order.JOINT:
            self._notes.append("This model decides in steps, so the answer need not have the highest total.")
        cited = {f"correction {offer['correction']}" for offer in self._offers}
        cited |= {pruning.reason for label in labels for pruning in label.pruned}
        [answer] = view.near.answers.slice(view.place, 1).to_pylist()
        return Explanation(
            mention=self._span(self._mention),
            concept=labels[0].concept,
            cluster=cluster_text(answer["cluster"]),
            confidence=answer["confidence"],
            scope=view.near.rows["scope"][view.place].as_py(),
            optimal=answer["optimal"],
            model=model.name,
            labels=labels,
            ties=self._explained_ties(),
            corrections=[
                CorrectionNote(one.number, one.summary)
                for one in self._setting.corrections
                if f"correction {one.number}" in cited or self._mention in one.mentions
            ],
            notes=self._notes,
        )

    def _replayed(self, atoms: DocumentAtoms, build: int) -> Replay | None:
        if atoms.layout is not None and not self._model.ranker:
            return None
        lost = "The trees' scores are" if atoms.layout is not None else "The evidence was dropped, and the scores are"
        if self._setting.corpus.of_mentions("build", np.array([self._mention]))[0] != build:
            cause = "The inventory has changed since the document was linked. Run `semlink relink`."
        else:
            try:
                if replayed := replay(self._setting, self._mention >> MENTION_BITS, atoms):
                    return replayed
                cause = "The document gets other scores now than when it was linked. Run `semlink relink`."
            except ModelError as error:
                cause = str(error)
        self._notes.append(f"{lost} not broken down. {cause}")
        return None

    def _label(self, atom: int) -> Label:
        view, atoms = self._view, self._atoms
        concept, score, scope = (
            getattr(view.network.atoms, name)[atom].item() for name in ("concepts", "scores", "scopes")
        )
        row = self._mention % (1 << MENTION_BITS)
        found = np.flatnonzero((atoms.owners == row) & (atoms.concepts == concept))
        stored = int(found[0]) if len(found) else row  # a label that was admitted scores as NIL does
        source = int(atoms.sources[stored])
        shares = self._shares(stored)
        trees = []
        if self._replay and self._model.ranker and len(found):
            values = [one.value for one in shares if one.term == "ranker"]
            trees = self._replay.trees(stored if source == MISSING else source, values[0]) if values else []
        offers = [Offer(one["correction"], one["score"]) for one in self._offers if one["concept"] == concept]
        offers.sort(key=lambda offer: (-offer.score, offer.correction))
        if offers:
            shares += _shares_of("correction", [str(offers[0].correction)], [1], [score - atoms.full_scores[stored]])
        ties = float(view.paid(atom) @ view.ties.scores)
        own = bool(view.network.atoms.own[atom])
        return Label(
            concept=self._names[concept][0],
            concept_id=self._names[concept][1],
            origin="nil" if concept == NIL else "candidate" if own else "carried" if len(found) else "admitted",
            carried_from=None if source == MISSING else self._span(self._mention - row + int(atoms.owners[source])),
            chosen=atom == view.answer,
            scope=None if scope == MISSING else SCOPES[scope],
            score=score,
            ties=ties,
            total=score + ties,
            pruned=view.pruned(atom),
            offers=offers,
            shares=_largest_first(shares),
            trees=trees,
        )

    def _shares(self, atom: int) -> list[Share]:
        whole = [] if self._weighed else _shares_of("stored", ["score"], [self._atoms.scores[atom]], [1])
        return whole + [
            share
            for some in (*self._weighed, *self._atoms.added(self._model))
            for row in np.flatnonzero(some.atoms == atom)
            for share in _shares_of(
                some.formula, some.terms, some.values[row], np.broadcast_to(some.weights, some.values.shape)[row]
            )
        ]

    def _explained_ties(self) -> list[Tie]:
        view, setting, ids = self._view, self._setting, self._view.near.mentions
        ends = ids[view.ties.firsts].tolist(), ids[view.ties.seconds].tolist()
        paid = dict(
            zip(zip(*ends, view.ties.scores.tolist(), strict=True), view.paid(view.answer).tolist(), strict=True)
        )
        ties = []
        for row in self._ties:
            # The later document's model weighed the tie.
            model = setting.recipes[int(setting.corpus.of_mentions("recipe", np.array([row["second"]]))[0])].model
            [terms] = (formula.terms for formula in model.formulas if formula.name == row["formula"])
            values, other = np.frombuffer(row["evidence"], np.float32), row["first"] + row["second"] - self._mention
            ties.append(
                Tie(
                    row["formula"],
                    self._span(other),
                    self._names[int(view.answers[np.searchsorted(ids, other)])][0],
                    row["score"],
                    paid.get((row["first"], row["second"], row["score"]), 0),  # a rule may have cut it
                    _largest_first(_shares_of(row["formula"], terms, values, model.vector(row["formula"]))),
                )
            )
        return sorted(ties, key=lambda tie: (-abs(tie.score), tie.formula, tie.other.document, tie.other.start))

    def _span(self, mention: int) -> Span:
        near, ids = self._view.near, np.array([mention])
        [row] = near.rows.take(find(near.mentions, ids)).to_pylist()
        [document] = self._setting.corpus.names_of(documents_of(ids))
        return Span(document, row["start_offset"], row["end_offset"], row["text"])


def _shares_of(formula: str, terms: Iterable[str], values: Iterable[float], weights: Iterable[float]) -> list[Share]:
    """A term without a weight is not part of the model."""
    return [
        Share(formula, term, value, weight, value * weight)
        for term, value, weight in zip(terms, map(float, values), map(float, weights), strict=True)
        if weight
    ]


def _largest_first(shares: list[Share]) -> list[Share]:
    return sorted(shares, key=lambda one: -abs(one.share))

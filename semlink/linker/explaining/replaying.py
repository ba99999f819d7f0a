"""A stored document, observed again: for the inputs of the trees, which are never stored, and for dropped evidence."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from semlink.arrays import Floats, Ints
from semlink.features.local import named_features
from semlink.features.ranking import ranker_inputs
from semlink.graph.engine import Engine, column
from semlink.inference.network import NIL
from semlink.inventory.index import Index
from semlink.linker.deciding import Setting
from semlink.linker.entries import keeping, stored_documents
from semlink.linker.explaining.atoms import DocumentAtoms
from semlink.linker.explaining.records import Contribution
from semlink.linker.observing import observe
from semlink.linker.scenes import build_annexes, set_scene
from semlink.model.ranker import contributions
from semlink.model.weights import Model
from semlink.text.documents import Document
from semlink.text.parsers import choose_parser, parsed


@dataclass(frozen=True)
class Replay:
    index: Index
    model: Model
    document: Document
    atoms: DocumentAtoms  # with evidence

    def trees(self, atom: int, value: float) -> list[Contribution]:
        """The parts of the log probability that the ranker gave an atom, which is `value`. The largest first."""
        names, rows, owners, concepts = self._inputs
        row = rows[(owners == self.atoms.owners[atom]) & (concepts == self.atoms.concepts[atom])][:1]
        *added, base = contributions(str(self.model.ranker), row)[0].tolist()
        parts = [
            Contribution(name, known if np.isfinite(known) else None, part)
            for name, known, part in zip(names, row[0].tolist(), added, strict=True)
            if part
        ]
        parts += [Contribution("(base)", None, base), Contribution("(rivals)", None, value - base - sum(added))]
        return sorted(parts, key=lambda part: -abs(part.contribution))

    @cached_property
    def _inputs(self) -> tuple[list[str], Floats, Ints, Ints]:
        """With each row's mention and label."""
        scene = set_scene(self.index, self.model, self.document)
        names, rows = ranker_inputs(scene, *named_features(scene), self.model.ranker_ignores)
        candidates, size = scene.candidates, len(scene.mentions)
        concepts = np.append(self.index.labels[candidates.concepts], np.full(size, NIL))
        return names, rows, np.append(candidates.mentions, np.arange(size)), concepts


def replay(setting: Setting, number: int, atoms: DocumentAtoms) -> Replay | None:
    """None if the document does not get the scores that are stored."""
    recipe = setting.recipes[atoms.recipe]
    if recipe.lang not in setting.wikis.folders:
        return None
    index = setting.wikis.index(recipe.lang)
    build_annexes(index.inventory, recipe.model, setting.progress)
    parser = choose_parser(recipe.nlp, index.language.code, setting.progress)
    [stored] = parsed(stored_documents(setting.engine, np.array([number])), parser, setting.pool)
    for document in _versions(setting.engine, stored, atoms):
        seen = observe(index, recipe.model, setting.corpus.name, [(number, document)])
        scores = np.append(column(seen.mentions, "nil_score", float), seen.candidate_scores)
        before = np.append(atoms.scores[: len(atoms.mentions)], atoms.scores[atoms.own])
        alike = np.array_equal(seen.candidate_concepts, atoms.concepts[atoms.own]) and len(scores) == len(before)
        if alike and np.allclose(scores, before, atol=1e-4):
            if atoms.layout is None:
                mentions = atoms.mentions.drop_columns("evidence").append_column("evidence", seen.mentions["evidence"])
                atoms = replace(atoms, layout=seen.documents["evidence_layout"][0].as_py(), mentions=mentions)
            return Replay(index, recipe.model, document, atoms)
    return None


def _versions(engine: Engine, document: Document, atoms: DocumentAtoms) -> Iterator[Document]:
    """A document that replaced another was observed with the mentions that users cared for as given ones."""
    yield document
    ids = column(atoms.mentions, "mention")
    cared_for = np.append(column(engine.run("corrections/mentions"), "mention"), engine.annotated("Mention", ids))
    if len(kept := atoms.mentions.filter(np.isin(ids, cared_for))):
        yield keeping(
            document, tuple(zip(kept["start_offset"].to_pylist(), kept["end_offset"].to_pylist(), strict=True))
        )

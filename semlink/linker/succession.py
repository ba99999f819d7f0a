"""What a document's new version inherits: its mentions' clusters and corrections, and all that users have added."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from semlink.arrays import Ints, find, pick
from semlink.graph.engine import Engine, column
from semlink.graph.schema import KEY, MENTION_BITS

_CONTEXT_CHARACTERS = (60, 20, 5)


@dataclass(frozen=True)
class Heirs:
    """Mentions of replaced documents, ascending, and the same mentions in the new versions."""

    olds: Ints
    news: Ints


NO_HEIRS = Heirs(np.empty(0, dtype=np.int64), np.empty(0, dtype=np.int64))


class Succession:
    def __init__(self, engine: Engine, successors: dict[int, tuple[int, str]]) -> None:
        """For each old document, the id and the text of its new version."""
        self._engine = engine
        self.documents = np.array(sorted(successors), dtype=np.int64)
        self._new_documents = np.array([successors[old][0] for old in self.documents.tolist()], dtype=np.int64)
        self._moved: dict[int, tuple[int, int, int]] = {}  # an old mention's new document, start and end
        self._corrected = engine.run("corrections/mentions") if successors else None
        self.kept: dict[int, list[tuple[int, int]]] = defaultdict(
            list
        )  # by new document: the spans that users care for
        if self._corrected is None:
            return
        stored = engine.run_for("corpus/inputs", 100, documents=self.documents.tolist())
        texts = dict(zip(stored["document"].to_pylist(), stored["text"].to_pylist(), strict=True))
        spans = engine.run_for("corpus/spans", 100, documents=self.documents.tolist())
        for mention, start, end in zip(*spans.to_pydict().values(), strict=True):
            document, text = successors[mention >> MENTION_BITS]
            if (place := moved(texts[mention >> MENTION_BITS], start, end, text)) is not None:
                self._moved[mention] = document, place, place + end - start
        annotated = engine.annotated("Mention", column(spans, "mention"))
        for mention in self._moved.keys() & {*annotated.tolist(), *self._corrected["mention"].to_pylist()}:
            self.kept[self._moved[mention][0]].append(self._moved[mention][1:])

    def hand_over(self, mentions: pa.Table) -> Heirs:
        """To these new mentions and their documents. The old ones keep it all, in case the run is not finished."""
        if self._corrected is None:
            return NO_HEIRS
        spans = zip(*(mentions[name].to_pylist() for name in ("document", "start_offset", "end_offset")), strict=True)
        new_of = dict(zip(spans, mentions[KEY].to_pylist(), strict=True))
        pairs = sorted((old, new_of[span]) for old, span in self._moved.items() if span in new_of)
        heirs = Heirs(*np.array(pairs, dtype=np.int64).reshape(-1, 2).T)
        self._engine.hand_over("Document", self.documents, self._new_documents)
        self._engine.hand_over("Mention", heirs.olds, heirs.news)
        corrected = self._corrected
        news = pick(heirs.news, find(heirs.olds, column(corrected, "mention")), -1)
        edges = pa.table(
            {"correction": column(corrected, "number"), "mention": news, "side": column(corrected, "side")}
        )
        self._engine.add_edges("CORRECTS", edges.filter(news >= 0))
        return heirs


def moved(old: str, start: int, end: int, new: str) -> int | None:
    """Where a span of the old text starts in the new one: the nearest place with the same words around it."""
    for reach in _CONTEXT_CHARACTERS:
        for before, after in ((reach, reach), (reach, 0), (0, reach)):
            lead = min(before, start)
            sought, was = old[start - lead : end + after], start - lead
            if new.startswith(sought, was) and (lead or after):
                return start
            if len(sought) > end - start and (places := _nearest(new, sought, was)):
                return min(places, key=lambda place: abs(place - was)) + lead
    sought = old[start:end]
    return new.find(sought) if new.count(sought) == 1 == old.count(sought) else None


def _nearest(text: str, sought: str, place: int) -> list[int]:
    return [found for found in (text.rfind(sought, 0, place + len(sought)), text.find(sought, place)) if found >= 0]

"""Dependency trees as words that point to each other, for rearranging them and turning them into columns."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from semlink.arrays import MISSING
from semlink.text.syntax import Syntax

Span = tuple[int, int]

NOMINALS = frozenset(("NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "X"))
_AMOUNTS = frozenset(("CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"))


@dataclass(eq=False, slots=True)
class Word:
    start: int
    end: int
    lemma: str
    tag: str
    relation: str
    fine_tag: str = ""  # the treebank's own
    entity: str = ""  # the type of the named entity that it is part of
    head: "Word | None" = field(default=None, repr=False)
    dependents: list["Word"] = field(default_factory=list, repr=False)

    def attach(self, head: "Word | None", relation: str | None = None) -> None:
        if self.head:
            self.head.dependents.remove(self)
        if head:
            head.dependents.append(self)
        self.head, self.relation = head, relation or self.relation

    def having(self, *relations: str) -> list["Word"]:
        """The dependents with one of these relations, from left to right."""
        return sorted((word for word in self.dependents if word.relation in relations), key=lambda word: word.start)

    def yield_to(self, dependent: "Word", relation: str) -> None:
        """The dependent takes this word's place, relation and other dependents, and this word goes under it."""
        dependent.attach(self.head, self.relation)
        for word in list(self.dependents):
            word.attach(dependent)
        self.attach(dependent, relation)


@dataclass(frozen=True)
class Parse:
    sentences: list[list[Word]]
    entities: list[Span]


def is_name(entity_type: str) -> bool:
    return entity_type.upper() not in _AMOUNTS


def bottom_up(sentence: Sequence[Word]) -> list[Word]:
    """Dependents before their heads. Words in or under a cycle are left out."""
    order = [word for word in sentence if word.head is None]
    for word in order:
        order.extend(word.dependents)
    return order[::-1]


def coordinate(sentence: Sequence[Word]) -> None:
    """From a chain of conjuncts to UD: all hang on the first, and a conjunction or comma on the one after it."""
    for word in bottom_up(sentence):
        conjuncts = word.having("conj")
        for joint in word.having("cc", "punct"):
            following = next((one for one in conjuncts if word.start < joint.start < one.start), None)
            if following:
                joint.attach(following)
        if word.relation == "conj":
            for conjunct in conjuncts:
                conjunct.attach(word.head)


def flatten_name(last: Word, parts: Sequence[Word]) -> None:
    """UD heads a name that has no syntax of its own by its first word."""
    last.yield_to(parts[0], "flat")
    for part in parts[1:]:
        part.relation = "flat"


def columns(parse: Parse) -> Syntax:
    words = [word for sentence in parse.sentences for word in sentence]
    places: dict[Word | None, int] = {word: place for place, word in enumerate(words)}
    places[None] = MISSING
    lengths = [len(sentence) for sentence in parse.sentences if sentence]
    return Syntax(
        starts=np.array([word.start for word in words], dtype=np.int64),
        ends=np.array([word.end for word in words], dtype=np.int64),
        sentences=np.repeat(np.arange(len(lengths)), np.array(lengths, dtype=np.int64)),
        heads=np.array([places[word.head] for word in words], dtype=np.int64),
        tags=np.array([word.tag for word in words], dtype=np.str_),
        relations=np.array([word.relation if word.head else "root" for word in words], dtype=np.str_),
        lemmas=[sys.intern(word.lemma) for word in words],
        entities=np.array(parse.entities, dtype=np.int64).reshape(-1, 2),
    )


def joined(consecutive: Iterable[Syntax]) -> Syntax:
    """Of parts whose characters already count from the start of the whole text."""
    parts = [part for part in consecutive if len(part)]
    if not parts:
        return columns(Parse([], []))
    words = np.cumsum([0] + [len(part) for part in parts[:-1]])
    sentences = np.cumsum([0] + [part.sentences[-1] + 1 for part in parts[:-1]])
    return Syntax(
        starts=np.concatenate([part.starts for part in parts]),
        ends=np.concatenate([part.ends for part in parts]),
        sentences=np.concatenate([part.sentences + before for part, before in zip(parts, sentences, strict=True)]),
        heads=np.concatenate(
            [
                np.where(part.heads == MISSING, MISSING, part.heads + before)
                for part, before in zip(parts, words, strict=True)
            ]
        ),
        tags=np.concatenate([part.tags for part in parts]),
        relations=np.concatenate([part.relations for part in parts]),
        lemmas=[lemma for part in parts for lemma in part.lemmas],
        entities=np.concatenate([part.entities for part in parts]),
    )

"""TAC's types of entity, and the English words that give one away (§4.2)."""

import re
from enum import IntEnum
from functools import cache

import numpy as np

from semlink.arrays import MISSING, Ints, find, pick
from semlink.features.scene import Scene
from semlink.inventory.generated import content_lemmas
from semlink.languages import Language
from semlink.text.light import among, lemma_keys


class EntityType(IntEnum):
    UNKNOWN = 0
    PERSON = 1
    ORGANISATION = 2
    PLACE = 3
    OTHER = 4


_CLUES = {
    EntityType.PERSON: """actor actress artist athlete author biography composer footballer musician officeholder
        painter person philosopher player poet politician scientist singer writer""",
    EntityType.ORGANISATION: """academy agency airline army association band bank club college commission committee
        company corporation council federation firm inc institute league ltd manufacturer ministry navy newspaper org
        organisation organization party school society team union university""",
    EntityType.PLACE: """borough capital city country county district gpe island kingdom lake loc location mountain
        municipality place province region republic river settlement state territory town township village""",
    EntityType.OTHER: """aircraft album award battle book disease film game language novel series ship software song
        species taxobox war""",
}
_BEFORE_PLACES = frozenset({"in", "near"})
_AFTER_HEAD = re.compile(r"\s(?:and|at|by|for|from|in|of|on|that|which|who|with)\s.*", re.DOTALL)
# What a first sentence says that its subject is. DuckDB applies it.
DEFINITION = r"^.{0,300}? (?:is|was|are|were) (?:an?|the) ([^.,;\n]{1,100})"


def types_named(phrases: list[str], language: Language) -> Ints:
    """The type of each noun phrase, by its last clue before any preposition: `film actors from Oslo`."""
    owners, lemmas = content_lemmas([_AFTER_HEAD.sub("", phrase) for phrase in phrases], language)
    keys, types = _clues(language)
    clues = find(keys, lemmas)
    found = np.flatnonzero(clues != MISSING)
    last = found[np.diff(owners[found], append=len(phrases)) > 0]
    named = np.zeros(len(phrases), dtype=np.int64)
    named[owners[last]] = types[clues[last]]
    return named


def mention_types(scene: Scene) -> Ints:
    mentions, analysis = scene.mentions, scene.analysis
    named = types_named(mentions.texts, analysis.language)
    surnames = {form.head for form, person in zip(mentions.forms, mentions.person, strict=True) if person}
    rules = (
        (~mentions.name, EntityType.OTHER),
        (named != EntityType.UNKNOWN, named),
        (mentions.person, EntityType.PERSON),
        (np.array([form.lemma in surnames for form in mentions.forms], dtype=bool), EntityType.PERSON),
        (pick(among(analysis.tokens.keys, _BEFORE_PLACES), mentions.firsts - 1), EntityType.PLACE),
    )
    return np.select([holds for holds, _ in rules], [kind for _, kind in rules], EntityType.UNKNOWN)


@cache
def _clues(language: Language) -> tuple[Ints, Ints]:
    types = {word: kind for kind, words in _CLUES.items() for word in words.split()}
    keys, places = np.unique(lemma_keys(list(types), language), return_index=True)
    return keys, np.array(list(types.values()))[places]

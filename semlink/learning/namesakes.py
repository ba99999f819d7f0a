"""Examples for clustering NILs across documents, of which linked wiki text has too few of either kind.

Little-known concepts get a name that no inventory has, which makes NILs that recur. Different unknown people, and
some other unknown things, get one name, which makes namesakes.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from itertools import accumulate
from random import Random

from semlink.evaluation.gold import GoldDocument, GoldMention
from semlink.learning.repeats import Names

# Namesakes made for each recurrence of an unknown name, by whether it is a person's. This is the model's prior belief
# that a shared name is a coincidence, and so decides how alike two documents must be for their NILs to join.
NAMESAKES_A_RECURRENCE = {True: 1.3, False: 0.4}
LITTLE_KNOWN = range(2, 4)  # documents that mention the concept
MOST_DISGUISED = 600  # of people, and of other things

_DISGUISE = "qv"
Renaming = dict[tuple[str, str], dict[str, str]]  # for an entity: its old names, and its new ones


def with_namesakes(
    named: list[tuple[GoldDocument, Names]], random: Random, initialled: float = 0
) -> list[GoldDocument]:
    """That share of the renamed people get only an initial before their surname."""
    renamings: dict[int, Renaming] = defaultdict(dict)
    documents_with = Counter(entity for _, names in named for entity in names)

    def rename(place: int, entity: tuple[str, str], old: str, new: str, person: bool) -> None:
        if person and initialled and random.random() < initialled:
            new = f"{new[0]}. {new.split()[-1]}"
        renamings[place][entity] = {old: new} | ({old.split()[-1]: new.split()[-1]} if person else {})

    for person, rate in NAMESAKES_A_RECURRENCE.items():
        bearers = [
            (place, entity, text)
            for place, (_, names) in enumerate(named)
            for entity, (text, personal) in names.items()
            if personal == person
        ]
        entities = sorted({entity for _, entity, _ in bearers})
        known = [entity for entity in entities if entity[0] == "concept" and documents_with[entity] in LITTLE_KNOWN]
        disguised = set(random.sample(known, min(len(known), MOST_DISGUISED)))
        unknown = [row for row in bearers if row[1][0] == "cluster" or row[1] in disguised]
        for place, entity, text in unknown:
            if entity in disguised:
                rename(
                    place, entity, text, text + _DISGUISE if person else text.replace(" ", f"{_DISGUISE} ", 1), person
                )

        recurrences = len(unknown) - len({entity for _, entity, _ in unknown})
        lone = [row for row in unknown if documents_with[row[1]] == 1]
        drawn = random.sample(lone, 2 * min(round(rate * recurrences), len(lone) // 2))
        for (place, entity, old), (other_place, _, new) in zip(drawn[::2], drawn[1::2], strict=True):
            if place != other_place:
                rename(place, entity, old, new, person)
    return [renamed(document, renamings[place]) for place, (document, _) in enumerate(named)]


def renamed(document: GoldDocument, renaming: Renaming) -> GoldDocument:
    """Whole words are replaced, except inside another entity's mention. A renamed concept becomes a NIL."""
    if not renaming:
        return document
    mentions = document.mentions or []
    changes = {old: (entity, new) for entity, names in renaming.items() for old, new in names.items()}
    pattern = "|".join(map(re.escape, sorted(changes, key=len, reverse=True)))
    matches = [
        match
        for match in re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", document.text)
        if all(
            mention.entity == changes[match[0]][0] and mention.start <= match.start() and match.end() <= mention.end
            for mention in mentions
            if mention.start < match.end() and match.start() < mention.end
        )
    ]
    ends = [match.end() for match in matches]
    shifts = [0, *accumulate(len(changes[match[0]][1]) - len(match[0]) for match in matches)]
    kept = (document.text[start : match.start()] for start, match in zip([0, *ends], matches, strict=False))
    text = "".join(before + changes[match[0]][1] for before, match in zip(kept, matches, strict=True))

    def moved(mention: GoldMention) -> GoldMention:
        passed = bisect_right(ends, mention.start), bisect_right(ends, mention.end)
        update: dict[str, object] = {"start": mention.start + shifts[passed[0]], "end": mention.end + shifts[passed[1]]}
        if mention.concept is not None and mention.entity in renaming and passed[0] < passed[1]:
            update |= {"concept": None, "cluster": mention.concept}
        return mention.model_copy(update=update)

    text += document.text[max(ends, default=0) :]
    return document.model_copy(update={"text": text, "mentions": list(map(moved, mentions))})

"""Namesakes for training, made by giving different unknown people, and some other unknown things, one name."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from itertools import accumulate
from random import Random

from semlink.evaluation.gold import GoldDocument
from semlink.learning.repeats import Names

# Namesakes made for each real recurrence of an unknown name. This is the model's prior belief that a shared name is
# a coincidence, and so decides how alike two documents must be for their NILs to join.
NAMESAKES_A_RECURRENCE = {True: 0.6, False: 0.25}  # by whether the name is a person's


def with_namesakes(named: list[tuple[GoldDocument, Names]], random: Random) -> list[GoldDocument]:
    renamings: dict[int, dict[str, str]] = defaultdict(dict)
    documents_with = Counter(entity for _, names in named for entity in names)
    for person, rate in NAMESAKES_A_RECURRENCE.items():
        bearers = [
            (place, entity, text)
            for place, (_, names) in enumerate(named)
            for entity, (text, personal) in names.items()
            if personal == person
        ]
        recurrences = len(bearers) - len({entity for _, entity, _ in bearers})
        lone = [(place, text) for place, entity, text in bearers if documents_with[entity] == 1]
        drawn = random.sample(lone, 2 * min(round(rate * recurrences), len(lone) // 2))
        for (place, old), (other_place, new) in zip(drawn[::2], drawn[1::2], strict=True):
            if place != other_place:
                renamings[place][old] = new
                if person:
                    renamings[place].setdefault(old.split()[-1], new.split()[-1])
    return [renamed(document, renamings[place]) for place, (document, _) in enumerate(named)]


def renamed(document: GoldDocument, renaming: dict[str, str]) -> GoldDocument:
    """Whole words are replaced, except where that would change part of a labelled mention or a linked one."""
    if not renaming:
        return document
    mentions = document.mentions or []
    pattern = "|".join(map(re.escape, sorted(renaming, key=len, reverse=True)))
    matches = [
        match
        for match in re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", document.text)
        if all(
            (mention.start, mention.end) == match.span() and mention.concept is None
            for mention in mentions
            if mention.start < match.end() and match.start() < mention.end
        )
    ]
    ends = [match.end() for match in matches]
    shifts = [0, *accumulate(len(renaming[match[0]]) - len(match[0]) for match in matches)]
    pieces = [
        document.text[start : match.start()] + renaming[match[0]]
        for start, match in zip([0, *ends], matches, strict=False)
    ]

    def moved(offset: int) -> int:
        return offset + shifts[bisect_right(ends, offset)]

    return document.model_copy(
        update={
            "text": "".join(pieces) + document.text[max(ends, default=0) :],
            "mentions": [m.model_copy(update={"start": moved(m.start), "end": moved(m.end)}) for m in mentions],
        }
    )

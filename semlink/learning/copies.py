"""Near copies, such as two revisions of one article, which would teach that one entity means almost the same text."""

from collections import Counter, defaultdict

from semlink.evaluation.gold import GoldDocument

_OPENING_CHARACTERS = 30
_FEWEST_SHARED = 0.2


def without_copies(documents: list[GoldDocument]) -> list[GoldDocument]:
    """A document goes if an earlier one has a good part of its sentences' openings."""
    holders: dict[str, list[int]] = defaultdict(list)
    kept: list[GoldDocument] = []
    for document in documents:
        openings = {part[:_OPENING_CHARACTERS] for part in document.text.split(". ") if len(part) > _OPENING_CHARACTERS}
        shared = Counter(holder for opening in openings for holder in holders[opening])
        if max(shared.values(), default=0) <= _FEWEST_SHARED * len(openings):
            for opening in openings:
                holders[opening].append(len(kept))
            kept.append(document)
    return kept

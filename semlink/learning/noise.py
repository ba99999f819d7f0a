"""Labelled documents as careless writers would have typed them, or cut short."""

from bisect import bisect_right
from itertools import accumulate
from random import Random
from string import ascii_lowercase

from semlink.evaluation.gold import GoldDocument

FEWEST_MISTYPED_LETTERS = 7
EXCERPT_REACH = (40, 400)  # characters to each side


def in_one_case(document: GoldDocument, *, upper: bool) -> GoldDocument:
    """A letter whose other case is longer stays, and so do the offsets."""
    changed = (letter.upper() if upper else letter.lower() for letter in document.text)
    text = "".join(new if len(new) == 1 else old for old, new in zip(document.text, changed, strict=True))
    return document.model_copy(update={"text": text})


def excerpt(document: GoldDocument, random: Random) -> GoldDocument:
    """The words around one of its mentions, as little context as a message or a headline has."""
    text, mentions = document.text, document.mentions or []
    if not mentions:
        return document
    centre, reach = random.choice(mentions), random.randint(*EXCERPT_REACH)
    start = text.rfind(" ", 0, max(centre.start - reach, 0)) + 1
    end = f"{text} ".find(" ", min(centre.end + reach, len(text)))
    inside = [
        one.model_copy(update={"start": one.start - start, "end": one.end - start})
        for one in mentions
        if start <= one.start and one.end <= end
    ]
    return document.model_copy(update={"text": text[start:end], "mentions": inside})


def mistyped(document: GoldDocument, random: Random, share: float = 1) -> GoldDocument:
    """This share of the longer mentions gets a letter dropped, added, changed, or swapped with the next."""
    text, edits, free = document.text, [], 0
    for mention in sorted(document.mentions or (), key=lambda one: one.start):
        letters = [at for at in range(max(mention.start, free), mention.end) if text[at].isalpha()]
        if len(letters) >= FEWEST_MISTYPED_LETTERS and random.random() < share:
            at, free = random.choice(letters), mention.end
            other = random.choice(ascii_lowercase.replace(text[at].lower(), ""))
            options = [(1, ""), (1, text[at] + other), (1, other.upper() if text[at].isupper() else other)]
            if at + 1 in letters and text[at] != text[at + 1]:
                options.append((2, text[at + 1] + text[at]))
            length, new = random.choice(options)
            edits.append((at, at + length, new))
    ends = [end for _, end, _ in edits]
    shifts = [0, *accumulate(len(new) - (end - start) for start, end, new in edits)]
    pieces = [text[after:start] + new for after, (start, _, new) in zip([0, *ends], edits, strict=False)]
    mentions = [
        one.model_copy(
            update={key: at + shifts[bisect_right(ends, at)] for key, at in (("start", one.start), ("end", one.end))}
        )
        for one in document.mentions or ()
    ]
    return document.model_copy(update={"text": "".join(pieces) + text[max(ends, default=0) :], "mentions": mentions})

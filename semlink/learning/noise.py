"""Labelled documents as careless writers would have typed them."""

from bisect import bisect_right
from itertools import accumulate
from random import Random
from string import ascii_lowercase

from semlink.evaluation.gold import GoldDocument

FEWEST_MISTYPED_LETTERS = 7


def in_one_case(document: GoldDocument, *, upper: bool) -> GoldDocument:
    """A letter whose other case is longer stays, and so do the offsets."""
    changed = (letter.upper() if upper else letter.lower() for letter in document.text)
    text = "".join(new if len(new) == 1 else old for old, new in zip(document.text, changed, strict=True))
    return document.model_copy(update={"text": text})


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

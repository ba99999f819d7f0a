"""The fuller name that a short one may stand for: `Ada Berg` for `Berg`, `United Nations` for `UN`."""

from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from semlink.arrays import MISSING, Bools, Ints
from semlink.mentions.forms import Forms

FULL_NAME_WORDS = range(2, 7)


@dataclass(frozen=True)
class Fuller:
    """For each mention."""

    mentions: Ints  # the last before it, or else the next; MISSING if there is none
    surname: Bools  # it ends a person's name, and such a name comes before any other
    choices: Ints  # how many different names there were to choose from


def fuller_names(forms: list[Forms], name: Bools, person: Bools) -> Fuller:
    bearers: dict[tuple[str, bool], list[int]] = defaultdict(list)
    names = np.flatnonzero(name).tolist()
    for at in names:
        if (form := forms[at]).words in FULL_NAME_WORDS and not form.acronym:
            words = form.lemma.split()
            parts = {" ".join(part) for cut in range(1, len(words)) for part in (words[:cut], words[cut:])}
            for part in parts | {form.head}:
                bearers[part, bool(person[at]) and part.endswith(form.head)].append(at)
            bearers[form.initials.upper(), False].append(at)
    different = {key: len({forms[at].lemma for at in places}) for key, places in bearers.items()}
    found = Fuller(np.full(len(forms), MISSING), np.zeros(len(forms), dtype=bool), np.zeros(len(forms), dtype=np.int64))
    for at in names:
        keys = (forms[at].lemma, True), (forms[at].acronym.upper(), False), (forms[at].lemma, False)
        if key := next((key for key in keys if key[0] and key in bearers), None):
            found.mentions[at] = bearers[key][max(bisect(bearers[key], at) - 1, 0)]
            found.surname[at], found.choices[at] = key[1], different[key]
    return found

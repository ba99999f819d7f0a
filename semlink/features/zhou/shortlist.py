"""Zhou's candidates (§3): a short name also takes those of its long form, and long lists are pruned by LSI."""

from dataclasses import replace

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from semlink.arrays import MISSING, Ints, expand, ranks
from semlink.features.scene import Scene
from semlink.features.zhou.comparison import Comparison
from semlink.mentions.candidates import Candidates
from semlink.mentions.finding import Mentions

LEAST_LIKENESS = 0.85  # of a misspelt name: Gretzy and Gretzky have 0.92


def shortlisted(scene: Scene, most: int) -> Scene:
    """A list that another annotator gave stays as it is."""
    return _pruned(replace(scene, candidates=_grouped(scene.mentions, scene.candidates)), most)


def _long_forms(mentions: Mentions) -> Ints:
    """For an acronym, a given name or a surname, the document's first full name that it fits. Otherwise MISSING."""
    by_initials: dict[str, int] = {}
    by_word: dict[str, int] = {}
    names = [(at, mentions.forms[at]) for at in np.flatnonzero(mentions.name).tolist()]
    for at, form in names:
        if form.initials and not form.acronym:
            by_initials.setdefault(form.initials, at)
        if mentions.person[at]:
            by_word.setdefault(form.head, at)
            by_word.setdefault(form.lemma.partition(" ")[0], at)
    found, words = np.full(len(mentions), MISSING), list(by_word)
    for at, form in names:
        if form.acronym in by_initials:
            found[at] = by_initials[form.acronym]
        elif form.lemma in by_word:
            found[at] = by_word[form.lemma]
        elif form.words == 1 and mentions.aliases[at] == MISSING:
            near = process.extractOne(
                form.lemma, words, scorer=Indel.normalized_similarity, score_cutoff=LEAST_LIKENESS
            )
            found[at] = by_word[near[0]] if near else MISSING
    return found


def _grouped(mentions: Mentions, candidates: Candidates) -> Candidates:
    long = np.where(candidates.closed, MISSING, _long_forms(mentions))
    short, rows = expand(*(np.searchsorted(candidates.mentions, long, side) for side in ("left", "right")))
    both = replace(
        _taken(candidates, np.append(np.arange(len(candidates)), rows)),
        mentions=np.append(candidates.mentions, short),
        senses=np.append(candidates.senses, np.full(len(rows), MISSING)),
        priors=np.append(candidates.priors, np.zeros(len(rows))),
    )
    once = np.unique(both.mentions << 32 | both.concepts, return_index=True)[1]
    return _taken(both, once[np.lexsort((once, both.mentions[once]))])


def _pruned(scene: Scene, most: int) -> Scene:
    """A list starts in order of prior, after the long form's candidates. Those with a text then trade places by their
    likeness to the document. The others keep theirs: nothing speaks against them.
    """
    candidates = scene.candidates
    owners = candidates.mentions
    crowded = ((np.bincount(owners, minlength=len(scene.mentions)) > most) & ~candidates.closed)[owners]
    if not crowded.any():
        return scene
    places = ranks(owners, candidates.priors + 2 * (candidates.senses == MISSING))
    comparison = Comparison(scene)
    texts, judged = comparison.texts, np.flatnonzero(crowded & comparison.has_text)
    rows, inverse = np.unique(comparison.vector_rows[judged], return_inverse=True)
    likeness = (texts.directions[rows] @ texts.spaces.directions(comparison.document)[0])[inverse]
    by_place = judged[np.lexsort((places[judged], owners[judged]))]
    by_likeness = judged[np.lexsort((places[judged], -likeness, owners[judged]))]
    places[by_likeness] = places[by_place]
    return replace(scene, candidates=_taken(candidates, np.flatnonzero(~crowded | (places < most))))


def _taken(candidates: Candidates, rows: Ints) -> Candidates:
    columns = ("mentions", "concepts", "senses", "priors", "origins")
    return replace(candidates, **{name: getattr(candidates, name)[rows] for name in columns})

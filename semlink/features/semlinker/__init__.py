"""SemLinker (Charton et al. §5.2-5.4). It re-ranks an annotator's candidates, and its one feature marks the answer."""

from dataclasses import replace

import numpy as np

from semlink.arrays import MISSING, Ints
from semlink.features.family import Family
from semlink.features.scene import Features, Scene
from semlink.features.semlinker.annotations import annotate
from semlink.features.semlinker.corrections import correct
from semlink.features.semlinker.extraction import extract
from semlink.features.semlinker.mutual import RELATIONS, disambiguate
from semlink.mentions.candidates import Candidates
from semlink.mentions.widening import Origin


def _decided(scene: Scene) -> Scene:
    """With each answer at rank 0, and none there for a NIL."""
    annotations = annotate(scene)
    answers = extract(disambiguate(correct(annotations), scene.index))
    # NILs are clustered by their expanded queries (§5.4), and the pair formulas join mentions by their forms.
    mentions, queries = scene.mentions, annotations.queries
    expanded = replace(mentions, forms=[mentions.forms[at] for at in queries.tolist()], name=mentions.name[queries])
    return replace(scene, mentions=expanded, candidates=_led_by(scene.candidates, answers))


def _led_by(candidates: Candidates, answers: Ints) -> Candidates:
    """An answer that came from another mention becomes a candidate."""
    chosen = candidates.concepts == answers[candidates.mentions]
    lacking = np.setdiff1d(np.flatnonzero(answers != MISSING), candidates.mentions[chosen])
    places = np.searchsorted(candidates.mentions, lacking, "right")
    return replace(
        candidates,
        mentions=np.insert(candidates.mentions, places, lacking),
        concepts=np.insert(candidates.concepts, places, answers[lacking]),
        senses=np.insert(candidates.senses, places, MISSING),
        priors=np.insert(candidates.priors, places, 0),
        origins=np.insert(candidates.origins, places, Origin.ALIAS),
        ranks=np.insert(np.where(chosen, 0, candidates.ranks + 1), places, 0),
    )


def _answers(scene: Scene) -> Features:
    return {"semlinker": scene.candidates.ranks == 0}


SEMLINKER = Family(("semlinker",), _answers, (RELATIONS,), revise=_decided)

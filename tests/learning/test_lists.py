import numpy as np
import pytest
from helpers import build_index, document

from semlink.evaluation.gold import GoldDocument
from semlink.learning.lists import unanchored, with_lists
from semlink.linker.scenes import set_scene
from semlink.model.variants import TRAINED


def test_lists_hold_the_aliass_concepts_or_else_the_right_one_and_their_aliases_can_be_forgotten(tmp_path):
    index = build_index(tmp_path, {"One": "[[Berg (town)|Berg]] in [[Norway]]."}, partial=True)
    labelled = document("[Berg], [Noreg] and [Velm]").model_dump()
    for mention, title in zip(labelled["mentions"], ["Norway", "Norway", None], strict=True):
        mention["concept"] = title
    gold = GoldDocument.model_validate(labelled)
    listed = with_lists(gold, set_scene(index, TRAINED["joint"], gold.unlabelled()))
    assert [mention.candidates for mention in listed.mentions] == [["Berg (town)"], ["Norway"], []]

    scene = set_scene(index, TRAINED["joint"], listed.unlabelled())
    assert scene.only_listed.tolist() == [False, True, True]
    forgetful = unanchored(scene, 1, np.random.default_rng(0))
    assert forgetful.only_listed.all()
    assert forgetful.candidates.priors == pytest.approx([1, 1])

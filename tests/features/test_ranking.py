"""The ranker's own inputs, on a wiki small enough to work out by hand."""

from math import isnan

import pytest
from helpers import build_index, document

from semlink.features.local import named_features
from semlink.features.ranking import INPUT_GROUPS, ranker_inputs
from semlink.linker.scenes import set_scene
from semlink.model.variants import TRAINED

PLANET, ELEMENT, GOD = "Mercury (planet)", "Mercury (element)", "Mercury (god)"


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    pages = {
        "One": "[[Mercury (planet)|Mercury]] orbits. [[Venus]]. [[Mars]].",
        "Two": "[[Mercury (planet)|Mercury]] orbits. [[Venus (band)|Venus]]. [[Mercury (planet)|Hermes]].",
        "Three": "[[Mercury (element)|Mercury]] flows. [[Zinc]].",
        "Four": "[[Venus]] orbits.",
        "Five": "[[Ada Hermes]] sings.",
        "Mars": "Far from [[Mercury (planet)|it]].",
    }
    folder = tmp_path_factory.mktemp("wiki")
    (folder / "tables").mkdir()
    (folder / "tables" / "concepts.tsv").write_text(f"id\ttitle\n1\t{GOD}\n")
    return build_index(folder, pages, partial=True, tables=[folder / "tables"])


def inputs(index, text, ignored=()):
    """For the given mention: each label's row, by title, and NIL's under None."""
    scene = set_scene(index, TRAINED["joint"], document(text) if isinstance(text, str) else text)
    names, rows = ranker_inputs(scene, *named_features(scene), ignored)
    owners = [*scene.candidates.mentions, *range(len(scene.mentions))]
    labels = index.titles_of(scene.candidates.concepts) + [None] * len(scene.mentions)
    return {
        label: dict(zip(names, row.tolist(), strict=True))
        for owner, label, row in zip(owners, labels, rows, strict=True)
        if scene.mentions.given[owner] == 0
    }


def test_the_second_pass_has_uncertain_answers_as_context(index):
    found = inputs(index, "[Mercury] and Venus")
    assert found[PLANET]["relatedness"] == found[ELEMENT]["answer_relatedness"] == 0
    assert found[PLANET]["answer_relatedness"] > 0


def test_pages_that_link_a_candidate_are_compared_with_the_document(index):
    found = inputs(index, "[Mercury] and Zinc")
    assert found[ELEMENT]["closest_page"] == found[ELEMENT]["closest_use"] > found[PLANET]["closest_page"] == 0
    assert inputs(index, "[Mercury] and Mars")[PLANET]["linked_from_answers"] > 0


def test_a_concept_that_another_name_of_the_document_has(index):
    found = inputs(index, "[Mercury] or [Hermes]")
    assert found[PLANET]["named_elsewhere"] > found[ELEMENT]["named_elsewhere"] == 0


def test_a_short_name_knows_what_its_fuller_name_means(index):
    found = inputs(index, "Ada Hermes sang, and [Hermes] bowed.")
    assert found["Ada Hermes"]["in_fuller"] > found[PLANET]["in_fuller"] == 0
    assert found[None]["fuller_before"] == found[None]["fuller_head"] == 1
    assert inputs(index, "[Hermes] bowed.")[PLANET]["in_fuller"] == -1


def test_the_rest_of_a_title_counts_more_the_nearer_it_is(index):
    found = inputs(index, "The planet [Mercury] is no element.")
    assert [found[title]["extra_near"] for title in (PLANET, ELEMENT, GOD)] == pytest.approx([2**-0.5, 0.5, 0])


def test_titles_in_the_same_words_pool_their_prior(index):
    found = inputs(index, "[Venus]")["Venus (band)"]
    assert (found["twin_prior"], found["twin_share"]) == pytest.approx((1, 1 / 3))


def test_lists_for_unknown_names_are_context_for_each_other(index):
    listed = document("[Quicksilver] and [Spelter]")
    listed.mentions[0].candidates, listed.mentions[1].candidates = [PLANET, ELEMENT], ["Zinc"]
    found = inputs(index, listed)
    assert found[ELEMENT]["relatedness"] > found[PLANET]["relatedness"] == 0
    assert found[ELEMENT]["answer_relatedness"] > found[PLANET]["answer_relatedness"] == 0
    assert isnan(found[ELEMENT]["context_similarity"])


def test_the_rest_of_a_title_is_sought_in_the_text(index):
    found = inputs(index, "[Mercury] is a planet. Elements abound.")
    rest = {
        title: (found[title]["extra_in_sentence"], found[title]["extra_in_text"]) for title in (PLANET, ELEMENT, GOD)
    }
    assert rest == {PLANET: (1, 1), ELEMENT: (0, 1), GOD: (0, 0)}


def test_nil_has_the_best_of_the_candidates_and_the_chance_of_a_new_sense(index):
    found = inputs(index, "[Mercury]")
    assert found[None]["prior"] == found[PLANET]["prior"]
    assert found[PLANET]["prior_lead"] == pytest.approx(-found[ELEMENT]["prior_lead"])
    assert found[None]["new_sense"] == pytest.approx(1 / 3.1)


def test_missing_evidence_is_unknown_and_not_zero(index):
    found = inputs(index, "[Mercury] and Venus")
    assert isnan(found[GOD]["answer_relatedness"])
    assert found[ELEMENT]["answer_relatedness"] == 0


@pytest.mark.parametrize("group", INPUT_GROUPS)
def test_a_group_can_be_ignored(index, group):
    whole, without = (inputs(index, "[Mercury] and Venus", ignored)[PLANET] for ignored in ((), INPUT_GROUPS[group]))
    assert {name for name in whole if isnan(without[name]) != isnan(whole[name]) and "_lead" not in name} == set(
        INPUT_GROUPS[group]
    )

import pytest
from helpers import build_index, document

from semlink.arrays import MISSING
from semlink.linker.scenes import set_scene
from semlink.model.variants import TRAINED


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    pages = {
        "One": "[[Ada Berg]] and [[Tom Berg]] saw [[Berg (town)|Berg]] in [[Norway]].",
        "Two": "[[Norway]] has a [[harbour]].",
    }
    return build_index(tmp_path_factory.mktemp("wiki"), pages, partial=True)


def priors(index, marked, variant="joint"):
    """Of the last given mention's candidates, in their order."""
    scene = set_scene(index, TRAINED[variant], document(marked) if isinstance(marked, str) else marked)
    own = scene.candidates.mentions == scene.mentions.given.argmax()
    return dict(zip(index.titles_of(scene.candidates.concepts[own]), scene.candidates.priors[own], strict=True))


@pytest.mark.parametrize(
    ("marked", "fuller"),
    [
        ("[Ada Berg] met [Tom Berg], and [Berg] left.", "Tom Berg"),
        ("We saw [Berg] leave, and then [Ada Berg] and [Tom Berg].", "Ada Berg"),
        ("Dr. [Ada Berg] flew with [Berg Air Lines], and [Berg] left.", "Ada Berg"),
        ("The [Harbour Trade Union] met, and the [HTU] voted.", "Harbour Trade Union"),
        ("We saw [Ada Berg] and [Tom Berg].", None),
    ],
)
def test_the_fuller_name_of_a_short_one(index, marked, fuller):
    mentions = set_scene(index, TRAINED["joint"], document(marked)).mentions
    found = [mentions.texts[at] for at in mentions.fuller.mentions if at != MISSING]
    assert found == [fuller] * bool(fuller)


def test_only_a_ranker_gets_the_candidates_of_a_fuller_name(index):
    marked = "[Ada Berg] sang, and [Berg] left."
    assert priors(index, marked) == {"Berg (town)": 1, "Ada Berg": 0}
    assert priors(index, marked, "dis-nils") == {"Berg (town)": 1}


def test_an_unknown_mention_gets_the_candidates_of_its_parts(index):
    assert {"Norway", "Harbour"} <= priors(index, "It is a [Norway-based deep sea fishing harbour].").keys()


def test_a_given_list_borrows_no_candidate_and_is_ordered_by_fame_if_no_link_uses_its_name(index):
    listed = document("[Ada Berg] sang, and [Ada] left.")
    listed.mentions[1].candidates = ["Tom Berg", "Norway"]
    assert list(priors(index, listed).items()) == [("Norway", 0.6), ("Tom Berg", 0.4)]

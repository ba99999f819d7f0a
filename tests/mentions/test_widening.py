import pytest
from helpers import build_index, document

from semlink.linker.scenes import set_scene
from semlink.mentions.spelling import accepted, corrected
from semlink.mentions.widening import Origin
from semlink.model.variants import TRAINED


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    links = (
        "[[Raid of Velm]] [[Ada Marie Torsk]] [[Kelp Growers Union]] [[Dunmarrow]] [[Dunmarrow]] [[Dunbarrow]] "
        "[[Seal (animal)]] [[tide table]] [[Tide Cable]]"
    )
    return build_index(
        tmp_path_factory.mktemp("wiki"), {f"Page {at}": links + " a side" for at in range(3)}, partial=True
    )


def candidates(index, text, variant="joint"):
    found = set_scene(index, TRAINED[variant], document(f"[{text}]")).candidates
    return dict(zip(index.titles_of(found.concepts), found.origins.tolist(), strict=True))


@pytest.mark.parametrize(
    ("text", "title", "origin"),
    [
        ("Velm Raids", "Raid of Velm", Origin.BAG),
        ("animal seal", "Seal (animal)", Origin.BAG),
        ("KGU", "Kelp Growers Union", Origin.INITIALS),
        ("K.G.U.", "Kelp Growers Union", Origin.INITIALS),
        ("Ada Torsk", "Ada Marie Torsk", Origin.NEAR),
        ("Dunmarrowhs", "Dunmarrow", Origin.NEAR),
        ("Dunmarow", "Dunmarrow", Origin.ALIAS),
    ],
)
def test_a_title_is_found_by_a_form_that_no_alias_has(index, text, title, origin):
    assert candidates(index, text)[title] == origin
    assert candidates(index, text, "dis-nils") == {}


def test_a_shared_word_alone_makes_no_candidate(index):
    assert candidates(index, "Velm Insurance Group") == {}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Dunmarow", "Dunmarrow"),
        ("Dunmarrrow", "Dunmarrow"),
        ("Dunmraraw", None),
        ("DUNMRAROW", "DUNMARROW"),
        ("Dunxarrow", "Dunmarrow"),  # more linked than Dunbarrow
        ("Kelp Growres Union", "Kelp Growers Union"),
        ("Sael", None),
        ("side table", None),
    ],
)
def test_one_edit_in_an_unknown_word_is_corrected(index, text, wanted):
    assert corrected(text, index, any_word=False) == wanted


def test_a_given_mention_may_be_corrected_in_a_known_word(index):
    assert corrected("side table", index, any_word=True) == "tide table"


@pytest.mark.parametrize(
    ("text", "suggestion", "wanted"),
    [
        ("addy torsk", "Ada Marie Torsk", True),
        ("Helm", "Velm", True),
        ("Dunmarroughs", "Dunmarrowghz", True),
        ("Tunmarroughs", "Dunmarrowghs", False),
    ],
)
def test_rules_a_b_and_c(text, suggestion, wanted):
    assert accepted(text, suggestion) == wanted

from dataclasses import replace

import numpy as np
import pytest
from helpers import build_index, document, link, parsed_document

from semlink.features.zhou import GROUPS, ZHOU
from semlink.features.zhou.annex import TEXTS
from semlink.features.zhou.entity_types import EntityType
from semlink.features.zhou.texts import Texts
from semlink.inventory.withholding import withholding
from semlink.learning.articles import draw_articles
from semlink.linker.scenes import build_annexes, set_scene
from semlink.model.switches import switched_off
from semlink.model.variants import TRAINED
from semlink.progress import SILENT
from semlink.text.documents import Document

MODEL = TRAINED["zhou"]
BAND, TOWN, SHIP = "Kestrel (band)", "Kestrel, Ohio", "Kestrel (ship)"
PAGES = {
    BAND: """{{Infobox band|name=Kestrel|label=[[Moth Records]]|origin=Bergen, Norway|active=yes}}
Kestrel play loud guitars and drums. They toured with [[Wayne Gretzky]] and [[Kestrel (ship)|Kestrel]].

Their albums have guitars, drums and [[World Trade Organization|choruses]].""",
    TOWN: "It is a small town in Ohio. Farmers grow wheat, barley and maize.\n\nKestrel stores wheat and barley.",
    "Wayne Gretzky": "He skated. [[Category:Living people]]",
    "World Trade Organization": "It sets tariffs.",
    "Moth Records": "It sells discs. [[Category:Companies of Norway]]",
    "Links": "[[Kestrel, Ohio|Kestrel]] " * 3 + "[[Kestrel (ship)|Kestrel]] [[World Trade Organization|WTO]]",
}


def annexed(folder, pages=None, **sources):
    index = build_index(folder, pages, **sources)
    build_annexes(index.inventory, MODEL, SILENT)
    return index


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return annexed(tmp_path_factory.mktemp("zhou"), PAGES, partial=True)


def features(index, marked, model=MODEL):
    """Of the first given mention's candidates, by title."""
    scene = set_scene(index, model, document(marked) if isinstance(marked, str) else marked)
    computed, candidates = ZHOU.compute(scene), scene.candidates
    assert set(computed) <= set(ZHOU.names)
    return {
        title: {name: float(values[at]) for name, values in computed.items()}
        for at, title in enumerate(index.titles_of(candidates.concepts))
        if scene.mentions.given[candidates.mentions[at]] == 0
    }


def test_surface(index):
    assert features(index, "[WTO]")["World Trade Organization"]["title_acronym"] == 1
    band = features(index, "[Kestrel]")[BAND]
    assert [band[name] for name in GROUPS["zhou_surface"]] == [0, 1, 0, 1, 1, 1]
    # The surname has 6 of the full name's 12 pairs of letters, and 1 of its 2 words.
    player = features(index, "[Gretzky] is Wayne Gretzky.")["Wayne Gretzky"]
    assert [player[name] for name in GROUPS["zhou_surface"]] == pytest.approx([0, 0, 0, 1, 12 / 18, 1 / 2])


def test_string_appearance(index):
    found = features(index, "The band [Kestrel]" + " and so on" * 10 + " in Ohio.")
    assert [found[BAND][name] for name in GROUPS["zhou_appearance"]] == [0, 1, 1, 1, 1]
    assert [found[TOWN][name] for name in GROUPS["zhou_appearance"]] == [0, 1, 0, 0, 1]
    assert not any(found[SHIP][name] for name in GROUPS["zhou_appearance"])
    assert features(index, "[Gretzky] is Wayne Gretzky.")["Wayne Gretzky"]["title_appears"] == 1


def test_document_similarity(index):
    found = features(index, "[Kestrel] has albums" + " and so on" * 10 + " wheat.")
    assert found[BAND]["local_whole_cosine"] > 0 == found[BAND]["local_lead_cosine"]
    assert found[TOWN]["global_lead_cosine"] > 0 == found[TOWN]["local_whole_cosine"]
    # One word is shared, of the document's 3 and the first paragraph's 8.
    assert found[TOWN]["global_lead_dice"] ** 2 == pytest.approx(2 / 11)
    assert features(index, "[World Trade Organization]")["World Trade Organization"]["global_whole_cosine"] == 0
    assert (found[SHIP]["has_text"], found[BAND]["has_text"]) == (0, 1)


def test_names_and_facts_beside_the_mention_itself(index):
    found = features(index, "So [Kestrel] met Wayne Gretzky at Moth Records in Bergen, yes.")
    assert np.expm1([found[BAND]["names_shared"], found[BAND]["facts_found"]]) == pytest.approx([1, 2])
    assert found[BAND]["facts_share"] ** 2 == pytest.approx(2 / 4)
    assert found[TOWN]["names_shared"] == found[TOWN]["facts_found"] == 0


@pytest.mark.parametrize("name", GROUPS["zhou_topics"])
def test_topics(index, name):
    music, farming = (features(index, f"[Kestrel]: {words}.") for words in ("guitars, drums", "wheat, barley"))
    assert 1.001 > music[BAND][name] > music[TOWN][name] >= music[SHIP][name] == 0
    assert farming[TOWN][name] > farming[BAND][name]


def test_nouns_and_verbs_need_a_parse(index):
    found = features(index, parsed_document("[Kestrel]/X/2/nsubj grow/VERB/0/root guitars/NOUN/2/obj"))
    assert found[BAND]["noun_cosine"] > 0 == found[TOWN]["noun_cosine"]
    assert found[TOWN]["verb_cosine"] > 0 == found[BAND]["verb_cosine"]
    assert "noun_cosine" not in features(index, "[Kestrel] grow guitars")[BAND]


def test_entity_types(index):
    types = {
        BAND: EntityType.ORGANISATION,
        TOWN: EntityType.PLACE,
        SHIP: EntityType.OTHER,
        "Moth Records": EntityType.ORGANISATION,
        "Wayne Gretzky": EntityType.PERSON,
        "Links": EntityType.UNKNOWN,
    }
    assert Texts(TEXTS.folder(index)).types[index.titled(list(types))].tolist() == list(types.values())
    found = features(index, "She lives in [Kestrel].")
    assert (found[TOWN]["type_agrees"], found[BAND]["type_agrees"], found[BAND]["type_differs"]) == (1, 0, 1)
    assert features(index, "She likes [Kestrel].")[BAND]["type_differs"] == 0


@pytest.mark.parametrize("short", ["Gretzky", "Gretzy", "Wayne"])
def test_a_short_name_takes_the_candidates_of_its_long_form(index, short):
    assert list(features(index, f"Then [{short}] scored. We like Wayne Gretzky.")) == ["Wayne Gretzky"]
    assert not features(index, f"Then [{short}] scored.")


@pytest.mark.parametrize(
    ("text", "kept"),
    [("[Kestrel] guitars drums", [SHIP, BAND]), ("[Kestrel] wheat barley", [TOWN, SHIP])],
)
def test_pruning_keeps_the_likest_texts_and_the_likeliest_without_one(index, text, kept):
    assert list(features(index, text)) == [TOWN, SHIP, BAND]
    assert list(features(index, text, MODEL.model_copy(update={"shortlist": 2}))) == kept


def test_another_annotators_list_is_neither_pruned_nor_widened(index):
    mention = {"start": 0, "end": 7, "candidates": [BAND, TOWN]}
    given = Document(id="a", text="Gretzky is Wayne Gretzky.", mentions=[mention])
    assert set(features(index, given, MODEL.model_copy(update={"shortlist": 1}))) == {BAND, TOWN}


def test_a_withheld_article_is_not_compared_with_itself(index):
    [article] = [article for one, article in draw_articles(index.inventory, 9, 0, thesis=False) if one.id == BAND]
    text = "Guitars and wheat in [Kestrel], Bergen, with Wayne Gretzky."
    found = features(withholding(index, replace(article, hidden=article.hidden[:0])), text)
    assert {name for name, value in found[BAND].items() if value} <= set(GROUPS["zhou_surface"])
    assert found[TOWN]["global_whole_cosine"] > 0
    assert features(index, text)[BAND]["facts_found"] > 0


@pytest.mark.parametrize("group", GROUPS)
def test_each_group_can_be_switched_off(group):
    assert set(ZHOU.names) - set(switched_off(MODEL, [group]).weights["candidate"]) == set(GROUPS[group])


@pytest.mark.parametrize("text", ["", "of the", "[ ]", "[Zzz] qqq"])
def test_a_document_without_candidates(index, text):
    assert features(index, text) == {}


@pytest.mark.parametrize(("description", "has_text"), [("A firm that makes sails", 1), ("", 0)])
def test_descriptions_are_the_texts_of_a_table(tmp_path, description, has_text):
    (table := tmp_path / "list.csv").write_text(f"title,description\nKite,{description}\nRope,\n")
    kite = features(annexed(tmp_path, tables=[table]), "[Kite] sells sails.")["Kite"]
    assert kite["has_text"] == (kite["local_whole_cosine"] > 0) == has_text


def test_the_annex_is_built_once_and_only_when_asked_for(embedded):
    annex = embedded.inventory() / "annexes" / "texts"
    link(embedded, "[Maren Tolvik]", variant="prior")
    assert not annex.exists()
    built = []
    for _ in range(2):
        [[mention]] = link(embedded, "[Maren Tolvik]", variant="zhou")
        assert mention.concept == "Maren Tolvik"
        built.append(annex.stat().st_mtime_ns)
    assert built[0] == built[1]

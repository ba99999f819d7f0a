import pytest
from helpers import build_index, parsed_document, scene_of
from hypothesis import given, settings
from hypothesis import strategies as st

from semlink.linker.scenes import feature_rows
from semlink.model.variants import BASELINES
from semlink.text.documents import ParsedDocument


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    pages = {
        "Notes": "[[school bus]] [[bus]] [[lead]] [[lead|leads]] [[New York Times]] [[York]] [[Road]]",
        "More": "[[lead|leads]]",
        **{f"Filler {number}": "A school bus, and a bus." for number in range(50)},
    }
    return build_index(tmp_path_factory.mktemp("wiki"), pages, partial=True)


def spotted(index, described, entities=()):
    return scene_of(index, parsed_document(described, entities)).mentions.texts


def test_a_noun_phrase_is_a_mention_however_seldom_the_wiki_links_it(index):
    described = "yellow/ADJ/3/amod school/NOUN/3/compound buses/NOUN/4/nsubj pass/VERB/0/root zorps/NOUN/4/obj"
    assert spotted(index, described) == ["school buses"]
    assert scene_of(index, "yellow school buses pass zorps").mentions.texts == []


def test_an_alias_is_no_mention_as_a_verb(index):
    assert spotted(index, "it/PRON/2/nsubj leads/VERB/0/root") == []
    assert spotted(index, "the/DET/2/det leads/NOUN/0/root") == ["leads"]


def test_named_entities_lose_their_article_honorific_and_possessive(index):
    described = (
        "the/DET/2/det Bank/PROPN/0/root of/ADP/4/case Velm/PROPN/2/nmod and/CCONJ/7/cc President/PROPN/7/compound "
        "ada/PROPN/2/conj fry/PROPN/7/flat 's/PART/7/case"
    )
    assert spotted(index, described, ["the Bank of Velm", "President ada fry 's"]) == ["Bank of Velm", "ada fry"]


def test_proper_nouns_are_names_without_a_recogniser(index):
    described = "gave/VERB/0/root ada/PROPN/1/iobj fry/PROPN/2/flat velm/PROPN/1/obj"
    assert spotted(index, described) == ["ada fry", "velm"]


@pytest.mark.parametrize(
    ("described", "head"),
    [
        ("[attorneys/NOUN/0/root general]/ADJ/1/amod", "attorney"),
        ("[Ada/PROPN/0/root Fry]/PROPN/1/flat", "fry"),
        ("[Velm/PROPN/3/compound Widgets/PROPN/3/compound Inc]/PROPN/0/root", "widgets"),
        ("[Centre/PROPN/0/root for/ADP/3/case Kelp]/PROPN/1/nmod", "centre"),
        ("[zorpen:zorp]/NOUN/0/root", "zorp"),
    ],
)
def test_the_head_is_the_parsers(index, described, head):
    document = parsed_document(described.replace(":zorp]", "]:zorp"))
    assert scene_of(index, document).mentions.forms[0].head == head


def test_a_real_parser_finds_names_and_nouns(index, spacy_parser):
    text = "Dr. Ada Velm leads the New York Times in the U.S. today.\n\nYellow school buses pass Tom Fry's farm."
    document = ParsedDocument(id="a", text=text, syntax=spacy_parser.parse([text])[0])
    assert scene_of(index, document).mentions.texts == ["Ada Velm", "New York Times", "U.S.", "school buses", "Tom Fry"]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(["Ada", "bus", "the", "'s", ".", " ", "\n\n", "🙂", "\u200b", "-", "Dr."]), max_size=9))
def test_any_parsed_text_has_features_for_any_span(index, spacy_parser, words):
    text = " ".join(words)
    spans = [{"start": start, "end": min(start + 2, len(text))} for start in range(0, len(text), 5)]
    for mentions in (spans, None):
        scene = scene_of(index, ParsedDocument(text=text, mentions=mentions, syntax=spacy_parser.parse([text])[0]))
        assert len(feature_rows([scene], BASELINES["prior"])[0][2]) == len(scene.mentions) >= len(mentions or ())

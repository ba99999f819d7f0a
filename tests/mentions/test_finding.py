import pytest
from helpers import build_index, scene_of
from hypothesis import given
from hypothesis import strategies as st

from semlink.languages import language
from semlink.mentions.finding import find_mentions
from semlink.mentions.forms import forms_of
from semlink.text.documents import GivenMention
from semlink.text.light import analyse


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    pages = {
        "Notes": "[[Oslo]] [[New York]] [[York]] [[New York Times]] [[peer review]] [[review]] [[C++]] "
        "[[Ada]] [[Berg]] [[It]] [[Norwegian]] [[1999]] [[May]] [[bus]] [[Take Care]] [[U.S.]]",
        "Ada Lind": "[[Category:Living people]]",
        **{f"Filler {number}": "They take care." for number in range(9)},
    }
    return build_index(tmp_path_factory.mktemp("wiki"), pages, partial=True)


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("we flew to oslo", ["oslo"]),
        ("The New York Times wants peer review.", ["New York Times", "peer review"]),
        ("It was in May 1999, so take care.", []),
        ("We met Ada Berg and Dr. J. A. Fry on Monday.", ["Ada Berg", "J. A. Fry"]),
        ("Yesterday President Ada van der Velm-Tor left Anna's boat.", ["Ada van der Velm-Tor", "Anna"]),
        ("We saw the Norwegian Ada Torvik of Oslo.", ["Norwegian", "Ada Torvik", "Oslo"]),
        ("Union Bank sued the Bank of Velm and AT&T.", ["Union Bank", "Bank of Velm", "AT&T"]),
        ("They write C++ in the U.S. for the WHO.", ["C++", "U.S.", "WHO"]),
        ("Storm Closes Roads Near Oslo", ["Oslo"]),
        ("Velm Torsk\nOslo", ["Velm Torsk", "Oslo"]),
        ("Home | Contact | Oslo, and we work at Anchor.", ["Oslo", "Anchor"]),
        ("", []),
    ],
)
def test_spotting(index, text, mentions):
    assert scene_of(index, text).mentions.texts == mentions


@pytest.mark.parametrize(
    ("text", "starts"), [("Oslo is cold. I like Oslo.", [0, 21]), ("🙂 Oslo", [2]), ("Hi.\r\nOslo", [5])]
)
def test_offsets_count_code_points(index, text, starts):
    assert scene_of(index, text).mentions.starts.tolist() == starts


@pytest.mark.parametrize("word", ["Oslo ", "oslo "])
def test_one_word_without_end_is_spotted_a_limited_number_of_times(index, word):
    assert len(scene_of(index, word * 200_000).mentions) == 100


def test_given_mentions_displace_spotted_ones_and_may_cut_words(index):
    mentions = scene_of(index, "The New [York] Times, [Oslo]s and a review").mentions
    assert list(zip(mentions.texts, mentions.given, strict=True)) == [("York", 0), ("Oslo", 1), ("review", -1)]
    assert mentions.exact.all()


@pytest.mark.parametrize("text", ["[buses]", "[Oslo's]", "[the New York Times]", "[Os lo]"])
def test_a_variant_is_looked_up_when_the_text_is_no_alias(index, text):
    scene = scene_of(index, text)
    assert (len(scene.candidates), scene.mentions.exact[0]) == (1, False)


def test_people(index):
    mentions = scene_of(
        index, "We met Ada Lind, Velm Torsk, Mr Union Bank, Union Bank and the New York Times."
    ).mentions
    assert mentions.person.tolist() == [True, True, True, False, False]


@pytest.mark.parametrize(
    ("text", "name", "lemma", "head", "letters"),
    [
        ("peer reviews", False, "peer review", "review", "pr"),
        ("the Bank of Velm's", True, "bank of velm", "bank", "bv"),
        ("Velm Widgets Inc.", True, "velm widgets inc", "widgets", "vwi"),
        ("U.N.", True, "u n", "n", "un"),
        ("PhD", True, "phd", "phd", "phd"),
        ("McQueen", True, "mcqueen", "mcqueen", ""),
    ],
)
def test_forms(text, name, lemma, head, letters):
    forms = forms_of(text, language("en"), name=name)
    assert (forms.lemma, forms.head, forms.acronym or forms.initials) == (lemma, head, letters)


@given(
    st.lists(
        st.sampled_from(
            [
                *["Oslo", "New", "York", "Ada", "the", "of", "Dr", ".", "'", "s", "-", "🙂", "́", "北", "İ"],
                " ",
                " ",
                "\n",
            ]
        )
    ).map("".join),
    st.data(),
)
def test_any_span_of_any_text_can_be_given(index, text, data):
    spans = data.draw(st.lists(st.tuples(*[st.integers(0, len(text))] * 2), max_size=3))
    given_mentions = [GivenMention(start=start, end=end) for start, end in spans if start < end]
    mentions = find_mentions(analyse(text, index.language), given_mentions, index)
    assert sorted(place for place in mentions.given if place >= 0) == list(range(len(given_mentions)))
    assert mentions.texts == [text[start:end] for start, end in zip(mentions.starts, mentions.ends, strict=True)]

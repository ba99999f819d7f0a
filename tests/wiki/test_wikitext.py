from dataclasses import astuple
from itertools import chain
from unittest import mock

import mwparserfromhell
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semlink.demo import WIKI
from semlink.languages import language
from semlink.wiki import wikitext
from semlink.wiki.dump import read_pages
from semlink.wiki.site import Site, Target

SITE = Site(language="en", namespaces={"datei": 6, "kategorie": 14})


def read(text, code="en"):
    return wikitext.read_wikitext(text, SITE, language(code))


@pytest.mark.parametrize(
    ("text", "prose", "links"),
    [
        ("two [[bus]]es.", "two buses.", [("Bus", "buses")]),
        ("[[Oslo (band)|]]", "Oslo", [("Oslo (band)", "Oslo")]),
        ("[[Oslo#Parks|parks]] [[#Top|up]]", "parks up", [("Oslo", "parks")]),
        ("[[Datei:a.jpg|mini|Am [[Rhein]]]]x", "x", [("Rhein", "Rhein")]),
        ("[[ß]]", "ß", [("ß", "ß")]),
        ("a{{convert|3|km}}road", "a road", []),
        ("'''''Bold''''' and [[new_york| New York ]]!", "Bold and New York !", [("New york", "New York")]),
        ("{{Infobox|city=[[Oslo]]}}Text<ref>[[Source]]</ref>.", "Text .", [("Oslo", "Oslo"), ("Source", "Source")]),
        ("{|\n| [[Cell]]\n|}\nAfter", "After", [("Cell", "Cell")]),
        ("<gallery>\na.jpg|By [[Ada]]\n</gallery>", "", [("Ada", "Ada")]),
        ("<nowiki>[[no]]</nowiki><!-- [[never]] -->", "[[no]]", []),
        ("[[AT&amp;T]]&nbsp;&#x41;&#1;", "AT&T A", [("AT&T", "AT&T")]),
        ("[[Caf%C3%A9|it]] [[wikt:word|word]] [[:fr:Oslo|là]]", "it word là", [("Café", "it")]),
        ("[[CSI: Miami]] [[:Category:Bands|bands]]", "CSI: Miami bands", [("CSI: Miami", "CSI: Miami")]),
        ("== Head ==\n* one\n* [http://x.example two] http://y.example", "Head\n\none\n\ntwo", []),
    ],
)
def test_prose_and_links(text, prose, links):
    content = read(text)
    assert content.prose == prose
    assert [(link.target, link.anchor) for link in content.links] == links


def test_link_trails_depend_on_the_language():
    assert read("[[北京]]很大", "zh").links[0].anchor == "北京"
    assert read("[[Fluss]]läufe", "de").links[0].anchor == "Flussläufe"


def test_categories_and_language_links_are_neither_text_nor_links():
    content = read("A [[Kategorie:Big cities|Oslo]][[category:ports]][[fr:Oslo]]")
    assert (content.prose, content.links) == ("A", [])
    assert (content.categories, content.language_links) == (["Big cities", "Ports"], ["fr:Oslo"])


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("Disambig", True),
        ("hndis|Berg", True),
        ("Place name disambiguation", True),
        ("disambiguation needed", False),
        ("dablink|x", False),
    ],
)
def test_disambiguation_templates(template, expected):
    assert read("{{" + template + "}}").disambiguation is expected


def test_only_the_link_that_opens_a_list_item_is_listed():
    assert [link.listed for link in read("* ''[[A]]'', by [[B]]\n* A role in [[C]]").links] == [True, False, False]


def test_a_case_sensitive_wiki_keeps_its_titles():
    assert Site(capitalises=False).target("iPod") == (Target.ARTICLE, "iPod")


@pytest.mark.parametrize("unclosed", ["{{a|b=", "[[a|", "<div>x"])
def test_quadratic_markup_runs_out_of_budget(monkeypatch, unclosed):
    monkeypatch.setattr(wikitext, "PAGE_BUDGET_SECONDS", 0.05)
    with pytest.raises(wikitext.OverBudget):
        read(unclosed * 50_000)
    assert read("[[A]]").prose == "A"


def test_finds_the_links_that_the_full_parser_finds():
    for page in read_pages(WIKI, lambda amount: None):
        targets = (SITE.target(str(link.title)) for link in mwparserfromhell.parse(page.text).filter_wikilinks())
        assert [link.target for link in read(page.text).links] == [
            title for kind, title in targets if kind is Target.ARTICLE
        ]


MARKUP = (
    "[[ ]] {{ }} {{{ }}} | = '' ''' <ref> </ref> <b> </b> <br> <gallery> </gallery> "
    "<!-- --> {| |} * == &amp; & # File: a Oslo é [ ] http://x"
)


@given(st.lists(st.sampled_from([*MARKUP.split(), " ", "\n", "[[a|b c]]", "[[d]]"]), max_size=30).map("".join))
def test_every_link_in_the_prose_stands_where_it_says(text):
    content = read(text)
    assert content.prose.replace("\n", "").isprintable()
    for link in content.links:
        assert link.start < 0 or content.prose[link.start :].startswith(link.anchor)


# Well-formed wikitext, with the words that a reader sees in its prose, and the titles that it links.
WORDS = st.sampled_from(["oak", "Élan", "北京", "x1"])
PLAIN = WORDS.map(lambda word: (word, [word], []))
LINKS = st.builds(lambda to, word: (f"[[{to}|{word}]]", [word], [to]), st.sampled_from(["Oslo", "A (b)", "ß"]), WORDS)
SHOWING = ("''{}''", "<b>{}</b>", '<span class="c">{}</span>', "<div>{}</div>")
HIDING = ("{{{{box|a={}}}}}", "<ref>{}</ref>", "[[File:a.png|thumb|{} ]]")


def joined(pieces):
    texts, words, titles = zip(*pieces, strict=True)
    return " ".join(texts), list(chain(*words)), list(chain(*titles))


def wrapped(form, pieces):
    text, words, titles = joined(pieces)
    return form.format(f" {text} "), words if form in SHOWING else [], titles


WELL_FORMED = st.recursive(
    PLAIN | LINKS | st.just(("<!-- [[No]] -->", [], [])),
    lambda inner: st.builds(wrapped, st.sampled_from(SHOWING + HIDING), st.lists(inner, min_size=1, max_size=3)),
    max_leaves=8,
)


@given(st.lists(WELL_FORMED, min_size=1, max_size=3).map(joined))
def test_nested_markup_shows_its_words_and_gives_all_its_links(page):
    text, words, titles = page
    content = read(text)
    assert (content.prose.split(), [link.target for link in content.links]) == (words, titles)


@given(st.text(st.characters(categories=["L", "N", "Zs"], include_characters=".,()\n"), max_size=40))
def test_text_without_markup_keeps_its_words(text):
    assert read(text).prose.split() == text.split()


def test_an_entity_may_be_padded_with_any_number_of_zeros():
    assert read("&#" + "0" * 5_000 + "65;&#x" + "0" * 5_000 + "42;").prose == "AB"


def test_an_escaped_control_character_is_in_no_title():
    content = read("[[Category:%01]] [[fr:a%02]] [[b%03]]")
    assert (content.categories, content.language_links, content.links) == ([], [], [])


FLAT = [
    "oak", "[[bus]]es", "[[a|b = c: d]]", "[[A (b)|]]", "[[a| b ]]", "[[#Top|up]]", "[[File:a|thumb|b]]", "[[fr:B]]",
    "[[Category:C|d]]", "[[wikt:e]]", "[[http://x y]]", "[http://x y]", "{{cite a|b=[http://x y]}}", "{{Disambig}}",
    "{{ featured_article\n}}", "{{{1}}}", "<ref name=b/>", "<ref>b</ref>", "<!-- [[no]] -->", "<math>{{x}}</math>",
]  # fmt: skip
AROUND = [
    "{}", "* {}\n", "<b>{}</b>", "<ref>{}</ref>", "<nowiki>{}</nowiki>", "{{{{box|a={}}}}}", "[[File:a.png|{} ]]",
    "{{{{Infobox x|a={}}}}}", "{{{{Infobox x|a={{{{nowrap|{}}}}}}}}}", "\n{{|\n| {}\n|}}\n", "<source>{}</source>",
]  # fmt: skip


@given(st.lists(st.tuples(st.sampled_from(AROUND), st.lists(st.sampled_from(FLAT), max_size=3)), max_size=4))
def test_the_patterns_for_flat_markup_read_it_as_the_tokenizer_does(pieces):
    def read_in_order():
        content = read(" ".join(around.format(f" {' '.join(flat)} ") for around, flat in pieces))
        return content.prose, sorted(map(astuple, content.links)), astuple(content)[2:]

    with mock.patch.object(wikitext._Walker, "flattened", lambda _, text: text):
        expected = read_in_order()
    assert read_in_order() == expected


def test_a_table_with_an_unclosed_tag_is_no_prose():
    content = read('Before\n{| class="x"\n|-\n|<center>[[Cell]]\n|}\nAfter <center>x</center>')
    assert (content.prose.split(), content.links) == (["Before", "After", "x"], [wikitext.Link("Cell", "Cell")])

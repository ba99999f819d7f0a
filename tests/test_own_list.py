"""A list of 800 names, and nothing else, as the inventory for real text. The list is made from the shared data."""

import csv
import re
from collections import Counter
from pathlib import Path

import pytest
from helpers import build_index

from semlink.evaluation.reading import read_gold
from semlink.linker.transient import link_in_memory
from semlink.model.variants import choose_model
from semlink.wiki.dump import read_pages
from semlink.wiki.wikitext import without_qualifier
from semlink.workers import Workers

DATA = Path(__file__).parents[2] / "shared" / "data"
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the shared data is absent")


def test_the_shipped_model_spots_and_links_a_list_of_names_and_leaves_strangers_nil(tmp_path):
    documents = read_gold([DATA / "gold" / "wiki-dev.jsonl.bz2"])
    mentioned = {mention.concept for document in documents for mention in document.mentions}
    pages = read_pages(DATA / "wikipedia" / "en" / "enwiki-pages-articles5.xml.bz2", lambda _: None)
    described = {
        page.title: " ".join(page.text.replace("'''", "").split()[:25])
        for page in pages
        if page.title in mentioned and without_qualifier(page.title).istitle() and len(page.text) > 60
    }
    listed = sorted(described, key=lambda title: (" " not in without_qualifier(title), title))[:800]
    assert len(listed) == 800
    with (tmp_path / "ours.csv").open("w", newline="") as file:
        rows = [(title, without_qualifier(title), described[title]) for title in listed]
        csv.writer(file).writerows([("id", "title", "description"), *rows])
    build_index(tmp_path, tables=[tmp_path / "ours.csv"])
    texts = [document.unlabelled(spans=False) for document in documents]
    linked = link_in_memory(tmp_path / "inventory", texts, choose_model().light, Workers(1))

    people = {title for title in listed if re.search(r"\(born |\d{4} ?– ?.*\d{4}\) was", described[title])}
    cases, right = Counter(), Counter()

    def judge(kind, correct):
        cases[kind] += 1
        right[kind] += correct

    for document, found in zip(documents, linked, strict=True):
        answers = {(one.start, one.end): one.concept_id for one in found.mentions}
        for gold in document.mentions:
            text, answer = document.text[gold.start : gold.end], answers.get((gold.start, gold.end))
            if gold.concept in listed and text == without_qualifier(gold.concept):
                judge("names", answer == gold.concept)
                surname = text.split()[-1]
                bearers = {one.text for one in found.mentions if one.text.endswith(f" {surname}")}
                for one in found.mentions:
                    if gold.concept in people and bearers == {text} and one.text == surname:
                        judge("surnames", one.concept_id == gold.concept)
            elif gold.concept not in listed and text[0].isupper():
                judge("strangers", answer is None)
    shares = {kind: right[kind] / cases[kind] for kind in cases}
    print(cases, shares)
    assert shares["names"] > 0.9
    assert shares["surnames"] > 0.9
    assert shares["strangers"] > 0.98

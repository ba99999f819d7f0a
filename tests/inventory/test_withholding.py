"""The oracle is a real ingest of the same wiki, in which the article has no text."""

import numpy as np
import pytest
from helpers import build_index, scene_of

from semlink.demo import WIKI
from semlink.features.local import CANDIDATE_FEATURES
from semlink.inventory.withholding import withholding
from semlink.learning.articles import draw_articles
from semlink.linker.scenes import feature_rows
from semlink.model.variants import BASELINES
from semlink.wiki.dump import read_pages

PAGES = {
    "One": "[[Mercury (element)|Mercury]] flows near [[Venus]]. [[Mercury (element)|Mercury]] and [[Zinc|spelter]].",
    "Two": "[[Mercury (planet)|Mercury]] orbits near [[Venus]] and the [[Sun|sun]]. {{box|[[Mars]]}}",
    "Three": "[[Mercury (element)|Mercury]] flows. [[Zinc]] melts near the [[Sun]]. [[Two]] is [[Vulcan|Venus]].",
    "Four": "[[Mercury (planet)|Mercury]] orbits. [[Ares|Mars]] orbits. [[Four]] is spelter, Venus and [[Sun|Sol]].",
    "Mars (disambiguation)": "* [[Ares]]",
}
DEMO = {page.title: page.text for page in read_pages(WIKI, lambda _: None) if page.redirect is None}


def observed(index, document):
    scene = scene_of(index, document.unlabelled())
    [(candidates, nils, _)] = feature_rows([scene], BASELINES["prior"])
    # Relatedness counts all concepts, and a few fewer make no difference outside a toy wiki.
    exact = [at for at, name in enumerate(CANDIDATE_FEATURES) if "relatedness" not in name]
    names = scene.mentions.texts, scene.candidates.mentions.tolist(), index.titles_of(scene.candidates.concepts)
    return names, np.append(candidates[:, exact], nils), candidates[:, CANDIDATE_FEATURES.index("relatedness")]


@pytest.mark.parametrize("pages", [PAGES, DEMO])
def test_an_article_is_scored_as_if_it_had_never_been_ingested(tmp_path, pages):
    index = build_index(tmp_path, pages, partial=True)
    drawn = draw_articles(tmp_path / "inventory", 4, 0, thesis=False)
    assert len(drawn) == 4
    for number, (document, article) in enumerate(drawn):
        before = observed(index, document)
        (folder := tmp_path / str(number)).mkdir()
        wanted = observed(build_index(folder, pages | {document.id: ""}, partial=True), document)
        names, values, relatedness = observed(withholding(index, article), document)
        assert names == wanted[0]
        assert values == pytest.approx(wanted[1], abs=0.02)
        assert relatedness == pytest.approx(wanted[2], abs=0.15)
        assert before[1].tolist() == observed(index, document)[1].tolist() != values.tolist()


def test_a_hidden_concept_is_no_candidate_and_its_links_are_nil(tmp_path):
    index = build_index(tmp_path, PAGES, partial=True)
    for document, article in draw_articles(tmp_path / "inventory", 4, 0, thesis=False, hidden_share=1):
        candidates = scene_of(withholding(index, article), document.unlabelled()).candidates.concepts
        assert set(candidates) & set(article.targets) <= {article.concept}
        assert {mention.concept for mention in document.mentions} <= {None, document.id}

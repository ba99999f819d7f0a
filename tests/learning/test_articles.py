import pytest
from helpers import build_index

from semlink.errors import InputError
from semlink.learning.articles import draw_articles

PAGES = {
    "Oslo": "In [[1999]] the [[Norway|Norwegian]] capital met [[Bergen]] and [[Ada Velm]]. {{box|[[Troms]]}}",
    "Norway": "{{Featured article}} It has [[Oslo]], [[Bergen]], [[Troms]] and [[1999|more]].",
    "Bergen": "Near [[Oslo]].",
    "Troms": "",
    "1999": "",
}


def labels(tmp_path, thesis=False):
    return {
        one.id: [(one.text[gold.start : gold.end], gold.concept) for gold in one.mentions]
        for one, _ in draw_articles(tmp_path / "inventory", 10, 0, thesis=thesis)
    }


@pytest.mark.parametrize("partial", [False, True])
def test_links_in_running_text_are_labels_and_a_title_that_only_they_attest_is_nil(tmp_path, partial):
    build_index(tmp_path, PAGES, partial=partial)
    found = labels(tmp_path)
    assert set(found) == {"Oslo", "Norway"}
    assert found["Oslo"] == [("Norwegian", "Norway"), ("Bergen", "Bergen"), ("Ada Velm", None)]


def test_the_thesis_learns_from_featured_articles(tmp_path):
    build_index(tmp_path, PAGES)
    assert set(labels(tmp_path, thesis=True)) == {"Norway"}


def test_a_wiki_without_them_is_refused(tmp_path):
    build_index(tmp_path, PAGES | {"Norway": ""})
    with pytest.raises(InputError, match=r"no featured article.*without the thesis preset"):
        labels(tmp_path, thesis=True)

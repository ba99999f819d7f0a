import numpy as np
import pytest
from helpers import build_index

from semlink.features import inlinks

PAGES = 1_500
DIVISORS = {"Every": 1, "Second": 2, "Third": 3, "Hundredth": 100}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    pages = {
        f"Page {number}": " ".join(f"[[{title}]]" for title, divisor in DIVISORS.items() if number % divisor == 0)
        for number in range(PAGES)
    }
    return build_index(tmp_path_factory.mktemp("wiki"), pages, partial=True)


def shared(index, most):
    concepts = index.titled(list(DIVISORS))
    return inlinks.shared_sources(index.inlinks, concepts, concepts, most)


def test_without_a_limit_shared_pages_are_counted(index):
    assert (shared(index, None) == PAGES // np.lcm.outer(*[list(DIVISORS.values())] * 2)).all()


def test_past_the_limit_they_are_estimated_from_the_same_sample(index):
    exact, estimated = shared(index, None), shared(index, 300)
    assert (estimated != exact).any()
    assert estimated[:3, :3] == pytest.approx(exact[:3, :3], rel=0.15)
    assert (np.diag(estimated) == np.diag(exact)).all()
    assert (estimated[3] <= exact[3, 3]).all()


def test_links_among_concepts_are_found_past_the_limit(index):
    assert PAGES > inlinks.MOST_SOURCES
    sources = np.sort(index.titled([f"Page {number}" for number in range(PAGES)]))
    linking, linked = inlinks.links_among(index, sources, index.titled(list(DIVISORS)))
    numbers = np.array([int(title.split()[1]) for title in index.titles_of(sources[linking])])
    for place, divisor in enumerate(DIVISORS.values()):
        assert sorted(numbers[linked == place]) == list(range(0, PAGES, divisor))

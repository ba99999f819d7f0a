"""A worked example for each step of SemLinker."""

import numpy as np
import pytest
from helpers import build_index, document, link, write_dump

from semlink.arrays import MISSING
from semlink.features.semlinker import mutual
from semlink.features.semlinker.annotations import Annotations, Label, annotate
from semlink.features.semlinker.corrections import correct
from semlink.features.semlinker.extraction import extract
from semlink.inventory.build import Sources
from semlink.linker.ingesting import ingest
from semlink.linker.scenes import set_scene
from semlink.linker.transient import link_in_memory
from semlink.model.variants import BASELINES
from semlink.progress import SILENT
from semlink.text.documents import Document
from semlink.workers import Workers

MODEL = BASELINES["semlinker"]
FIRST_ANNOTATOR = MODEL.only([])
CHOIR, WORKS, FOUNDER, SKIER = "Nordic Madrigal Workshop", "Norrby Motor Works", "Edda Halvorn", "Tor Halvorn"
PLACES = [f"Place {number}" for number in range(20)]
PAGES = {
    CHOIR: "It sings [[Madrigal]]s. [[Category:Choirs]]",
    WORKS: "It builds [[Tractor]]s for [[Farm]]s. [[Category:Industry]]",
    FOUNDER: f"She led the [[{WORKS}]], and drew a [[Tractor]]. [[Category:Industry]] [[Category:Living people]]",
    SKIER: "He skis. [[Category:Living people]]",
    "Halvorn": "A village.",
    "Norrby": "A town.",
    "Index": f"[[{CHOIR}|NMW]] [[{CHOIR}|NMW]] [[{WORKS}|NMW]] [[Halvorn]] [[Halvorn]] [[{SKIER}|Halvorn]]",
    **dict.fromkeys(("Madrigal", "Tractor", "Farm", *PLACES), "A thing."),
}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    built = build_index(tmp_path_factory.mktemp("wiki"), PAGES)
    mutual.RELATIONS.ensure(built, SILENT)
    return built


def listing(marked, *candidates):
    listed = document(marked)
    for mention, titles in zip(listed.mentions, candidates, strict=False):
        mention.candidates = titles
    return listed


def annotated(index, text):
    return annotate(set_scene(index, FIRST_ANNOTATOR, document(text) if isinstance(text, str) else text))


def rankings(index, annotations):
    return [index.titles_of(row[row != MISSING]) for row in annotations.ranked]


def linked(index, *texts):
    documents = [document(one, f"d{at}") if isinstance(one, str) else one for at, one in enumerate(texts)]
    return [one for some in link_in_memory(index.inventory, documents, MODEL, Workers(1)) for one in some.mentions]


def concepts(index, *texts):
    return [one.concept for one in linked(index, *texts)]


def clusters(mentions):
    return [[other.cluster for other in mentions].index(one.cluster) for one in mentions]


def test_the_first_ranking_is_by_frequency_or_another_annotators_first_15(index):
    assert rankings(index, annotated(index, "[NMW]")) == [[CHOIR, WORKS]]
    assert rankings(index, annotated(index, listing("[NMW]", [WORKS, "No page", WORKS, CHOIR]))) == [[WORKS, CHOIR]]
    assert rankings(index, annotated(index, listing("[NMW]", PLACES[::-1]))) == [PLACES[:4:-1]]


def test_a_part_of_a_name_takes_its_label(index):
    before = annotated(index, f"[{FOUNDER}] left, and [Halvorn] said so.")
    assert before.labels.tolist() == [Label.PERSON, Label.NAME]
    assert correct(before).labels.tolist() == [Label.PERSON, Label.PERSON]


def test_a_chain_puts_the_concept_of_its_longest_name_first(index):
    people = correct(annotated(index, f"[{FOUNDER}] left, and [Halvorn] said so."))
    assert rankings(index, people) == [[FOUNDER], [FOUNDER, "Halvorn", SKIER]]
    assert rankings(index, correct(annotated(index, f"[{WORKS}] is in [Norrby]."))) == [[WORKS], ["Norrby"]]


def test_a_chain_takes_the_most_frequent_concept_of_that_name(index):
    text = listing("[NMW], [NMW], [NMW] and [NMW]", [CHOIR, WORKS], [WORKS], [WORKS], ["Farm"])
    assert rankings(index, correct(annotated(index, text))) == [[WORKS, CHOIR], [WORKS], [WORKS], ["Farm"]]


def test_direct_and_common_relations_outweigh_frequency(index):
    text = f"[NMW] mourns [{FOUNDER}]."
    # Her page links to the works. Both pages link to Tractor, and share a category.
    assert mutual.mutual_scores(annotated(index, text), index)[0, :2].tolist() == [0, 10 * 1 + 2 * 2]
    assert concepts(index, text, "[NMW] mourns.") == [WORKS, FOUNDER, CHOIR]


def test_equal_scores_keep_the_annotators_order(index):
    for order in ([WORKS, CHOIR], [CHOIR, WORKS]):
        assert concepts(index, listing("[NMW] mourns.", order)) == order[:1]


def test_the_scores_are_the_sums_over_all_pairs_of_mentions(index, monkeypatch):
    monkeypatch.setattr(mutual, "_PAGES_AT_ONCE", 3)
    relations = {
        CHOIR: {"Madrigal", "choirs"},
        WORKS: {"Tractor", "Farm", "industry"},
        FOUNDER: {WORKS, "Tractor", "industry", "people"},
        SKIER: {"people"},
        "Tractor": set(),
    }
    random = np.random.default_rng(0)
    lists = [random.permutation(list(relations))[:3].tolist() for _ in range(12)]
    scores = mutual.mutual_scores(annotated(index, listing("[it], " * len(lists), *lists)), index)
    for at, titles in enumerate(lists):
        others = [relations[other[0]] for other in lists[:at] + lists[at + 1 :]]
        wanted = [sum(10 * (one in page) + 2 * len(relations[one] & page) for page in others) for one in titles]
        assert scores[at, :3].tolist() == wanted


def test_a_query_inside_a_longer_name_takes_that_names_answer(index):
    texts = "We met Edda [Halvorn] there.", "We met Wilhelmina [Halvorn] there.", "We saw [Halvorn] there."
    assert concepts(index, *texts) == [FOUNDER, None, "Halvorn"]


def test_an_acronym_takes_its_long_forms_answer(index):
    texts = (
        f"[NMW] grew. We like {WORKS}.",
        f"We like {WORKS} (NoMoWo). [NoMoWo] grew.",
        "[NMW] (Nyhavn Mill Wharf) grew.",
    )
    assert concepts(index, *texts) == [WORKS, WORKS, None]
    assert concepts(index, f"We like {WORKS} ([XYZ]).") == [None]


def test_given_candidates_stay_a_mentions_only_ones(index):
    assert concepts(index, listing("We met Edda [Halvorn].", [SKIER, FOUNDER])) == [FOUNDER]
    assert concepts(index, listing("We met Edda [Halvorn].", [SKIER])) == [SKIER]
    assert concepts(index, listing("We met Edda [Halvorn].", [])) == [None]


def test_a_misspelt_query_is_corrected(index):
    assert concepts(index, "We like [Norrby Motr Works].") == [WORKS]


@pytest.mark.parametrize(
    ("name", "firsts", "labels", "answer"),
    [
        pytest.param("a b", [7, 7, 7], [1, 1, 1], 7, id="Perfectmatch"),
        pytest.param("a b", [7, 8, 8], [2, 1, 1], 7, id="BestKeyAtPos"),
        pytest.param("a b", [7, 8, 8], [1, 1, 1], 8, id="BestKey"),
        pytest.param("a b", [7, MISSING, MISSING], [1, 1, 1], MISSING, id="BestKey, NIL"),
        pytest.param("a", [7, 8, 8], [1, 1, 1], 7, id="KeyAtPos, one word"),
        pytest.param("a b", [7, 8, 9], [1, 1, 1], 7, id="KeyAtPos, no majority"),
    ],
)
def test_the_rules_of_link_extraction(name, firsts, labels, answer):
    same, each = np.zeros(3, dtype=np.int64), np.arange(3)
    annotations = Annotations(np.array(firsts)[:, None], np.array(labels), same, [name], same > 0, each, each)
    assert extract(annotations)[0] == answer


def test_nils_join_by_expanded_queries_of_several_words(index):
    mentions = linked(
        index,
        "We met Ulrike [Vantongeren] and [Ulrike Vantongeren], near [Quorp] or [Quorp].",
        "We met [Ulrike Vantongerem] and Bruno [Vantongeren], near [Quorp].",
        "We saw [Zeller Quay Trust].",
        "We saw Zeller Quay Trust. [ZQT] grew.",
    )
    assert {one.concept for one in mentions} == {None}
    assert clusters(mentions) == [0, 0, 2, 3, 0, 5, 6, 7, 7]


def test_documents_with_little_in_them(index):
    blank = Document(id="b", text="Norrby  ", mentions=[{"start": 7, "end": 8}])
    assert concepts(index, "", "and so on", blank, "We saw Norrby.") == [None, "Norrby"]


def test_a_stored_corpus_is_joined_in_a_later_run(home, tmp_path):
    ingest(home, Sources([write_dump(tmp_path, PAGES)]))
    texts = "We met Ulrike [Vantongeren] and Edda [Halvorn].", f"[Ulrike Vantongeren] met [{FOUNDER}]."
    first, second = (link(home, document(text, text), variant="semlinker", workers=1)[0] for text in texts)
    assert [one.concept for one in first] == [None, FOUNDER]
    assert clusters(first + second) == [0, 1, 0, 1]

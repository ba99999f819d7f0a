"""The public benchmarks and the reference scorer's cases, where the shared data lies beside the checkout."""

import re
import tarfile
from fractions import Fraction
from pathlib import Path

import pytest

from semlink.evaluation.answers import Answer, read_answers
from semlink.evaluation.gold import TextlessDocument
from semlink.evaluation.reading import read_gold
from semlink.evaluation.scores import score
from semlink.evaluation.titles import Titles

BENCHMARKS = Path(__file__).parents[3] / "shared" / "data" / "benchmarks"
pytestmark = pytest.mark.skipif(not BENCHMARKS.is_dir(), reason="the shared data is absent")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("benchmarks")

    def path(name):
        if not (folder / name).exists():
            with tarfile.open(BENCHMARKS / f"{Path(name).parts[0]}.tar.gz") as archive:
                archive.extractall(folder, filter="data")
        return folder / name

    return path


@pytest.mark.parametrize(
    ("name", "documents", "mentions", "nils"),
    [
        ("ace2004", 36, 306, 49),
        ("msnbc", 20, 739, 83),
        ("aida/aida-train.tsv", 946, 23_396, 4_855),
        ("aida/aida-testa.tsv", 216, 5_917, 1_126),
        ("kore50", 50, 148, 4),
        ("wned-cweb", 320, 11_154, 0),
        ("nif/aida_testc.ttl", 131, 3_781, 0),
        ("nif/News-100.ttl", 100, 1_655, 108),
        # These differ from the counts of labels in the benchmarks' README.
        ("nif/RSS-500.ttl", 500, 1_000, 476),  # one link is to dbpedia.org/page/
        ("nif/oke2015-task1-eval.ttl", 101, 664, 128),  # so is one here, and one span has two labels
        ("wned-wiki", 319, 6_793, 0),  # one document is listed twice
        ("iitb", 104, 18_308, 7_114),  # from here on, spans have several labels; NotInLexico is NIL
        ("nif/fine-grained/categorizedACE04.ttl", 213, 2_904, 22),
        ("nif/fine-grained/categorizedKORE50.ttl", 50, 348, 4),
        ("nif/fine-grained/categorizedVoxEL.ttl", 93, 979, 4),
    ],
)
def test_counts(unpacked, name, documents, mentions, nils):
    gold = read_gold([unpacked(name)])
    concepts = [mention.concept for document in gold for mention in document.mentions]
    assert (len(gold), len(concepts), concepts.count(None)) == (documents, mentions, nils)


def chains(path):
    """The mentions in the last column of a CoNLL file, as (first line, line after the last, chain), as they open."""
    mentions, unclosed = [], {}
    for at, line in enumerate(line for line in path.read_text().splitlines() if line.strip() and line[0] != "#"):
        for opens, chain, closes in re.findall(r"(\(?)(\d+)(\)?)", line.split()[-1]):
            if opens:
                mentions.append([at, None, chain])
                unclosed.setdefault(chain, []).append(mentions[-1])
            if closes:
                unclosed[chain].pop()[1] = at + 1
    return mentions


def test_b_cubed_has_every_value_that_the_reference_scorer_expects(unpacked):
    folder = unpacked("scorer-cases/conll")
    sections = re.split(r"(?m)^\s*(TC-[A-Z]-\d+)", (folder / "TestCases.README").read_text())
    found, expected = {}, {}
    for case, section in zip(sections[1::2], sections[2::2], strict=True):
        if stated := re.search(r"Expected: BCUB(.*)", section):
            recall, precision = re.findall(r"\b(?:r|recall|p|prec)=([\d/]+)", stated[1]) or [stated[1][1:]] * 2
            expected[case] = pytest.approx((100 * Fraction(precision), 100 * Fraction(recall)))
            key = [{"start": a, "end": b, "cluster": c} for a, b, c in chains(folder / "DataFiles" / f"{case[:4]}.key")]
            response = [Answer(a, b, None, c) for a, b, c in chains(folder / "DataFiles" / f"{case}.response")]
            figure = score([TextlessDocument(mentions=key)], [("response", [response])], Titles())[0].figures["b3"]
            found[case] = figure.precision, figure.recall
    assert len(found) == 17
    assert found == expected


@pytest.mark.parametrize("system", ["tac_system.tab", "tac_system.combined.tsv"])
def test_nelevals_tac_example_is_all_right_under_other_nil_ids(unpacked, system):
    folder = unpacked("scorer-cases/neleval")
    gold = read_gold([folder / "tac_gold.tab"], need_text=False)
    (scores,) = score(gold, [("system", read_answers(folder / system, gold))], Titles())
    assert [figure.f for figure in scores.figures.values()] == [100] * 7

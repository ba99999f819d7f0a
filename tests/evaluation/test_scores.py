import pytest

from semlink.evaluation.gold import GoldDocument
from semlink.evaluation.scores import b_cubed, score


def test_b_cubed():
    # Entities {1, 2, 3} and {4}, clustered as {1, 2} and {3, 4}: precision 3/4, recall 2/3.
    assert b_cubed([("a", 1), ("a", 1), ("a", 2), ("b", 2)]) == pytest.approx(12 / 17)


def test_null_is_nil_and_absent_is_unlabelled():
    gold = [{"concept": "A"}, {"concept": "B"}, {"concept": None}, {}]
    found = [{"concept": concept, "cluster": concept} for concept in ("A", "A", None, "C")]
    document = GoldDocument.model_validate(
        {"text": "x", "mentions": [{"start": 0, "end": 1} | label for label in gold]}
    )
    scores = score([document], [{"mentions": found}])
    assert (scores["accuracy"], scores["accuracy on linkable mentions"], scores["accuracy on NILs"]) == (66.67, 50, 100)

import pytest

from semlink.evaluation.measures import calibration_error
from semlink.evaluation.pairing import Pair, Side


def test_the_calibration_error_weighs_each_range_by_its_answers():
    def pair(confidence, right):
        return Pair(0, Side("A", None), Side("A" if right else "B", None), True, confidence)

    pairs = [pair(1.0, True), pair(0.9, True), pair(0.95, False), pair(0.2, True)]
    assert calibration_error(pairs) == pytest.approx((abs(2.85 - 2) + 0.8) / 4)
    assert calibration_error([pair(None, True)]) is None

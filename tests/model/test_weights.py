import pytest

from semlink.errors import ModelError
from semlink.model.weights import TERMS, load_model


def test_the_shipped_model_weighs_every_term():
    assert {group: tuple(weights) for group, weights in load_model().weights.items()} == TERMS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"name": "m", "weights": {"candidate": {"luck": 1}}}', "candidate name a formula or term"),
        ('{"name": "m", "weights": {"nil": {"bias": 1e9}}}', "less than or equal to 100"),
        ('{"format": 2, "name": "m", "weights": {}}', "format"),
    ],
)
def test_a_model_that_does_not_fit_is_refused(tmp_path, content, message):
    (path := tmp_path / "model.json").write_text(content)
    with pytest.raises(ModelError, match=message):
        load_model(path=path)

import pytest

from semlink.errors import ModelError
from semlink.model.weights import Model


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
        Model.read(path)

import pytest
from output_fixtures import chromium, fill_home  # noqa: F401

from semlink.home import EMBEDDED, Home


@pytest.fixture(scope="session")
def filled(tmp_path_factory):
    """An embedded home that tests only read."""
    home = Home(tmp_path_factory.mktemp("filled") / "home")
    fill_home(home, EMBEDDED)
    return home

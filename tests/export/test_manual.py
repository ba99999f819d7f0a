import shlex

import pytest
from test_docs import blocks
from typer.testing import CliRunner

from semlink.cli import app
from semlink.demo import run_demo


@pytest.mark.parametrize("page", ["queries.md", "export.md", "report.md"])
def test_each_command_gives_something_on_the_demo(page, home, tmp_path, monkeypatch):
    run_demo(home, None)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ids.csv").write_text(*blocks("export.md", "csv"))
    for line in "".join(blocks(page, "sh")).splitlines():
        before = set(tmp_path.iterdir())
        done = CliRunner().invoke(app, shlex.split(line, comments=True)[1:], catch_exceptions=False)
        given = "".join([done.stdout, *(file.read_text() for file in set(tmp_path.iterdir()) - before)])
        assert (done.exit_code, len(given.strip().splitlines()) > 2) == (0, True), line

import os
import subprocess
import sys
from pathlib import Path

import pytest
from test_docs import blocks

from semlink.graph.server import LocalServer


@pytest.mark.xdist_group("neo4j")
def test_every_command_runs_and_the_cluster_is_corrected(home, tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    try:
        done = subprocess.run(
            ["bash", "-euc", "".join(blocks("tutorial.md", "sh"))],
            cwd=tmp_path,
            env=os.environ | {"PATH": path, "BROWSER": "true"},
            capture_output=True,
            text=True,
            check=False,
        )
    finally:
        left_running = LocalServer(home.server).stop()
    assert (done.returncode, left_running, home.state.graph) == (0, False, "local"), done.stderr
    assert blocks("tutorial.md", "csv")[0] in done.stdout

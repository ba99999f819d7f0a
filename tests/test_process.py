import subprocess
import sys

import pytest

LOAD = "from semlink.model.ranker import load_lightgbm; lightgbm = load_lightgbm()"


def printed(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()


@pytest.mark.parametrize(("start", "imported"), [("import semlink.process as p; p.take_over()", False), ("", True)])
def test_only_a_process_of_semlink_loads_lightgbm_without_scikit_learn(start, imported):
    code = f"import sys\n{start}\n{LOAD}\nprint('sklearn' in sys.modules)\nimport sklearn.base"
    assert printed(code) == [str(imported)]


def test_the_api_leaves_its_callers_collector_alone():
    code = f"import gc\nbefore = gc.get_threshold()\nfrom semlink import Linker\n{LOAD}\n"
    assert printed(code + "print(gc.get_threshold() == before)") == ["True"]

import importlib
from pathlib import Path
from random import Random

import pytest
from helpers import DEMO_TEXTS, link

from semlink.errors import GraphError
from semlink.home import EMBEDDED
from semlink.linker.copying import copy_graph


@pytest.fixture
def killing(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "scripts")
    return importlib.import_module("kill_at_random")


def test_each_command_survives_a_kill_after_some_write(killing, tmp_path):
    random, runs = Random(1), killing.undisturbed(tmp_path, EMBEDDED)
    outcomes = killing.disturbed(tmp_path, EMBEDDED, runs, lambda wanted: {"writes": random.randint(1, wanted.writes)})
    assert [(killed, faults) for _, _, killed, faults in outcomes] == [(True, [])] * 7


def test_a_killed_removal_of_a_corpus_leaves_nothing_of_it(killing, embedded):
    empty = killing.state(embedded)
    link(embedded, DEMO_TEXTS["fog"])
    assert not killing.spawn(embedded, ["corpus", "remove", "--all"], writes=5)
    assert killing.state(embedded) == empty


def test_a_killed_copy_leaves_the_old_graph_in_use_and_is_completed(killing, embedded, neo4j):
    link(embedded, DEMO_TEXTS["fog"], variant="prior")
    whole = killing.state(embedded)
    for source, target, writes in ((EMBEDDED, neo4j, 130), (neo4j, EMBEDDED, 110)):
        assert not killing.spawn(embedded, ["copy", target], writes=writes)
        assert (embedded.state.graph, killing.state(embedded)) == (source, whole)
        with pytest.raises(GraphError, match="not kept up to date"):
            link(embedded, "Kelp", graph=target)
        assert (embedded.path / "graph.copying").exists() == (target == EMBEDDED)
        copy_graph(embedded, target)
        assert (embedded.state.graph, killing.state(embedded)) == (target, whole)


def test_a_second_writer_is_told_to_wait(killing, embedded):
    with embedded.locked(exclusive=True):
        error = killing.run(embedded, ["correct", "nil", "fog:4"])
    assert str(error).startswith(f"Another semlink command is using the home {embedded.path}. Wait")

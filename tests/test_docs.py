import re
from pathlib import Path

from helpers import ask, link

from semlink.demo import run_demo
from semlink.graph.store import connect
from semlink.inventory.build import Sources
from semlink.linker.ingesting import ingest

DOCS = Path(__file__).parents[1] / "docs"


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", (DOCS / page).read_text(), re.DOTALL | re.MULTILINE)


def test_the_example_queries_find_something_in_the_demo(home, graph):
    run_demo(home, graph)
    assert [bool(ask(home, cypher)) for cypher in blocks("graph.md", "cypher")] == [True] * 4


def test_the_example_table_is_an_inventory(home, tmp_path):
    (table := tmp_path / "ours.csv").write_text(*blocks("inventory.md", "csv"))
    ingest(home, Sources(tables=[table]))
    assert link(home, "We order valves from VW Ltd now.")[0][0].concept_id == "P-1"


def test_the_example_model_links(home, tmp_path):
    run_demo(home, None)
    (model := tmp_path / "model.json").write_text(*blocks("training.md", "json"))
    assert [one.concept for one in link(home, "[Skarvia] and [Velm]", model=model)[0]] == ["Skarvia", None]


def test_the_removal_query_empties_a_database(home, neo4j):
    run_demo(home, neo4j)
    engine = connect(home, neo4j, write=True)
    list(engine.ask(*blocks("neo4j.md", "cypher"), write=True)[1])
    assert list(engine.ask("MATCH (n) RETURN count(n)", write=False)[1]) == [[0]]
    engine.close()

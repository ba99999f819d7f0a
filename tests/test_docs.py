import re
import shlex
import shutil
from pathlib import Path

from helpers import ask, gold, link
from typer.testing import CliRunner

from semlink.cli import app
from semlink.demo import run_demo
from semlink.graph.store import connect
from semlink.inventory.build import Sources
from semlink.linker.corpora import Library
from semlink.linker.corrections.applying import correct
from semlink.linker.corrections.requests import read_requests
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


def run_commands(page):
    """Each line of the page's shell blocks, and what it printed."""
    for line in "".join(blocks(page, "sh")).splitlines():
        done = CliRunner().invoke(app, shlex.split(line, comments=True)[1:], catch_exceptions=False)
        assert done.exit_code == 0, line
        yield line, done.stdout


def test_the_commands_on_corrections_and_corpora_run_on_the_demo(home, tmp_path, monkeypatch):
    run_demo(home, None)
    monkeypatch.chdir(tmp_path)
    changing = [printed for line, printed in run_commands("corrections.md") if "--corpus" in line or "never" in line]
    assert [printed.endswith("changed: 0.\n") for printed in changing] == [False] * 6
    assert ask(home, *blocks("corpora.md", "cypher"))
    (tmp_path / "one.jsonl").write_text(*blocks("corrections.md", "json"))
    assert correct(Library(home), read_requests(tmp_path / "one.jsonl"))[0].changed == 1
    assert "seals" in "".join(printed for _, printed in run_commands("corpora.md"))
    assert Library(home).corpora() == []


def test_the_pages_quote_the_examples_that_the_tests_run():
    examples = "".join(file.read_text() for file in (DOCS.parent / "examples").glob("*/*.*"))
    quoted = [*blocks("rules.md", "prolog"), *blocks("formulas.md", "python"), *blocks("formulas.md", "cypher")]
    assert [block in examples for block in quoted] == [True] * 5


def test_the_commands_on_formulas_train_and_link(embedded, tmp_path, monkeypatch):
    shutil.copytree(DOCS.parent / "examples" / "formulas", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    labelled = gold("The band [Kestrel] played.", "Kestrel (band)").model_dump_json(exclude_unset=True)
    for name in ("labelled.jsonl", "texts.jsonl"):
        (tmp_path / name).write_text(labelled)
    assert "Kestrel (band)" in dict(run_commands("formulas.md")).popitem()[1]

import csv
import io
import re
from pathlib import Path

import pytest
from output_fixtures import AWKWARD_ID, AWKWARD_NIL, AWKWARD_TITLES, fill_home, json_lines

from semlink.cli.parameters import read_parameters
from semlink.errors import InputError
from semlink.linker.querying import SAVED, query, saved_query


def rows(home, asked, parameters=None, columns=None):
    with query(home, asked, parameters) as (names, found):
        return [tuple(row[names.index(name)] for name in (columns.split() if columns else names)) for row in found]


def test_the_saved_queries_answer_their_questions(home, graph):
    linked = fill_home(home, graph)

    def news(name, columns, **parameters):
        return rows(home, name, parameters | {"corpus": "news"}, columns)

    assert news("clusters", "label nil mentions documents", limit=1) == [("Petra Oskeland", True, 3, 2)]
    every = [mention for documents in linked.values() for one in documents for mention in one["mentions"]]
    sizes = dict(rows(home, "clusters", {"limit": 999}, "cluster mentions"))
    assert sizes == {one["cluster"]: sum(other["cluster"] == one["cluster"] for other in every) for one in every}
    unknown = [("Petra Oskeland", 2), ("Emil Draskar", 1), ("Emil Draskar", 1)]
    assert news("new-entities", "label documents") == unknown
    assert news("documents_about", "document mentions", concept="Maren Tolvik") == [("seals", 2)]
    assert rows(home, "documents_about", {"concept": "Port Anselm"}, "corpus").count(("news",)) == 2
    assert rows(home, "documents_about", {"concept": "P-2"}, "document") == [(AWKWARD_ID,)]
    cities = news("documents_in_category", "document example", category="Cities in Skarvia")
    assert cities == [("fog", "Port Anselm"), ("medal", "Port Anselm")]
    beside = dict(news("cooccurring", "concept documents", concept="Port Anselm"))
    assert (beside["Ellery Sound"], beside["Hollin Island"], "Port Anselm" in beside) == (2, 1, False)

    def paths(first, second):
        return news("paths", "steps from_document via to_document", **{"from": first, "to": second})

    assert paths("Petra Oskeland", "Hollin Island") == [(1, "fog", "", "fog")]
    assert (2, "fog", "Petra Oskeland", "medal") in paths("Hollin Island", "Lighthouse")
    assert paths("Hollin Island", "Seal") == paths("Hollin Island", "Nowhere") == []
    sureness = sorted(one["confidence"] for text in linked["news"] for one in text["mentions"] if one["concept"])
    assert news("least_confident", "confidence", limit=3) == [(one,) for one in sureness[:3]]
    evidence = news("evidence", "kind name", document="seals", mention="Tolvik", start=115)
    assert [name for kind, name in evidence if kind == "label"] == ["Maren Tolvik", "NIL", "Jonas Tolvik"]
    assert ("tie person_name", "Maren Tolvik") in evidence
    assert news("evidence", "kind", document="seals", mention="Tolvik", start=0) == []
    drawn = news("cluster_graph", "mention cluster", label="OSKE")
    assert [(mention["text"], cluster["nil"]) for mention, cluster in drawn] == [("Petra Oskeland", True)] * 2

    # A value stays a value, as a parameter and when it is written into the query.
    for title in AWKWARD_TITLES:
        pasted = saved_query("documents_about").written_out({"concept": title})
        assert rows(home, pasted, None, "document") == [(AWKWARD_ID,)]
        assert rows(home, "documents_about", {"concept": title}) == rows(home, pasted)
    pasted = saved_query("evidence").written_out({"document": AWKWARD_ID, "mention": AWKWARD_NIL})
    assert rows(home, pasted, None, "name") == [("NIL",)]
    assert pasted.replace("\n", "").isprintable()


def test_each_file_is_listed_and_declares_what_it_uses():
    assert {file.stem for file in (Path(__file__).parents[2] / "cypher" / "saved").iterdir()} == set(SAVED)
    for saved in map(saved_query, SAVED):
        assert set(re.findall(r"\$(\w+)", saved.cypher)) == {parameter.name for parameter in saved.parameters}


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("cluster", [], "Choose from: clusters, "),
        ("clusters", ["size=3"], 'no parameter "size". Choose from: corpus, limit'),
        ("clusters", ["limit=-1"], "whole number"),
        ("clusters", ["limit=1", "limit=2"], "repeats a name"),
        ("documents_about", [], "Add concept=VALUE"),
        ("documents_about", ["concept=Port", "Anselm"], "Put quotes around"),
        ("documents_about", ["concept=\udcff"], "not UTF-8"),
    ],
)
def test_a_wrong_name_or_parameter_is_explained(name, given, message):
    with pytest.raises(InputError, match=message):
        saved_query(name).bind(read_parameters(given))


def test_values_for_cypher_are_numbers_truths_or_text():
    given = ["a=1984", 'b="1984"', "c=-0.5", "d=true", "e=007", 'f="x=y"', "g=", f"h={10**20}"]
    assert list(read_parameters(given, typed=True).values()) == [
        1984,
        "1984",
        -0.5,
        True,
        "007",
        '"x=y"',
        "",
        str(10**20),
    ]


def test_each_format_keeps_text_as_text(cli, filled):
    cypher = (
        "MATCH (m:Mention) WHERE m.given >= $least RETURN m.text AS `=text`, -1 AS number, m.scope AS nothing "
        "ORDER BY m.start_offset"
    )

    def printed(form):
        return cli("query", cypher, "least=2", "--format", form, "--home", filled.path).stdout

    assert [row["=text"] for row in json_lines(printed("jsonl").encode())] == [*AWKWARD_TITLES, AWKWARD_NIL]
    header, *cells = csv.reader(io.StringIO(printed("csv")))
    assert header == ["'=text", "number", "nothing"]
    assert [row[0] for row in cells] == [
        *(title.replace("=SUM", "'=SUM") for title in AWKWARD_TITLES),
        "'@Zed\ufffd[31m\ufffd\tQuux",
    ]
    assert cells[0][1:] == ["-1", ""]
    table = printed("table")
    assert [title for title in AWKWARD_TITLES if title in table] == AWKWARD_TITLES
    assert "\x1b" not in table

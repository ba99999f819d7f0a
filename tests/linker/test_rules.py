from pathlib import Path

import pytest
from helpers import DEMO_TEXTS, answers, answers_of, ask, correct, link, named

from semlink.demo import WIKI
from semlink.errors import ConflictError, InputError
from semlink.inference import rules as programs
from semlink.inventory.build import Sources
from semlink.linker.corpora import Library
from semlink.linker.ingesting import ingest
from semlink.linker.recipes import read_rules
from semlink.text.documents import Document

EXAMPLES = Path(__file__).parents[2] / "examples" / "rules"
BOTH = f"{DEMO_TEXTS['fog'].text} {DEMO_TEXTS['concert'].text}"


@pytest.fixture
def rules(tmp_path):
    def written(text, encoding="utf-8"):
        (file := tmp_path / "ours.lp").write_text(text, encoding)
        return read_rules(file)

    return written


def test_the_example_on_dates_reads_properties_and_table_columns(home, graph, tmp_path):
    (table := tmp_path / "ours.csv").write_text("title,Since\nVelm Widgets,2019-05-31\n")
    ingest(home, Sources(tables=[table]), graph=graph)
    texts = [Document(id=date, text="We met Velm Widgets.", date=date) for date in ("2018-12-01", "2020-01-01")]
    found = link(home, *texts, "We met Velm Widgets.", rules=read_rules(EXAMPLES / "dates.lp"))
    assert [some[0].concept for some in found] == [None, "Velm Widgets", "Velm Widgets"]


def test_the_example_on_sections_reads_categories_and_types(embedded):
    texts = [Document(id=desk, text=DEMO_TEXTS["concert"].text, desk=[desk]) for desk in ("shipping", "arts")]
    shipping, arts = link(embedded, *texts, rules=read_rules(EXAMPLES / "sections.lp"))
    assert named(shipping, "Kestrel").concept != named(arts, "Kestrel").concept == "Kestrel (band)"
    assert named(shipping, "Odile Farrant").concept == "Odile Farrant"


def test_the_example_on_one_sense_comes_back_as_cuts(ready):
    spans = [
        {"start": at, "end": at + 7, "candidates": [title]}
        for at, title in ((4, "Kestrel (ferry)"), (BOTH.rindex("Kestrel"), "Kestrel (band)"))
    ]
    text = Document(id="a", text=BOTH, mentions=spans)
    assert [one.concept for one in link(ready, text)[0]] == ["Kestrel (ferry)", "Kestrel (band)"]
    assert [one.concept for one in link(ready, text, rules=read_rules(EXAMPLES / "one_sense.lp"))[0]] == [None, None]


def test_rules_stay_with_their_documents(ready, rules):
    one_of_two = rules('violation(M) :- link(M,C), title(C,"Port Anselm"), link(_,D), title(D,"Ellery Sound").')
    link(ready, DEMO_TEXTS["fog"], rules=one_of_two)
    link(ready, DEMO_TEXTS["fog"].text)

    def linked():
        return {concept for (name, _, _), (concept, _) in answers(ready).items() if name == "fog"} & {
            "Port Anselm",
            "Ellery Sound",
        }

    assert len(linked()) == 1
    for title in ("Port Anselm", "Ellery Sound"):
        place = f"fog:{DEMO_TEXTS['fog'].text.index(title)}"
        if title == "Port Anselm":
            correct(ready, "link", place, concept=title)
            assert linked() == {title}
    with pytest.raises(
        ConflictError, match=r'rule at ours.lp, line 1, in the document "fog"; correction 1 .*; correction 2 '
    ):
        correct(ready, "link", place, concept=title)
    ingest(ready, Sources([WIKI]))
    Library(ready).relink()
    assert linked() == {"Port Anselm"}
    Library(ready).relink(without_rules=True)
    assert len(linked()) == 2


def test_rules_that_contradict_each_other_are_refused_with_a_minimal_set(embedded, rules):
    text = ':- link(_,C), title(C,"Kelp").\n:- nil(M), text(M,"Skarvia").\n\n:- link(M,_), type(M,"name").'
    with pytest.raises(ConflictError, match=r"line [24], .*; .*line [24], ") as refusal:
        link(embedded, "The kelp of Skarvia.", rules=rules(text))
    assert "line 1" not in str(refusal.value)
    with pytest.raises(ConflictError, match=r'No answer satisfies the rule at ours.lp, line 1, in the document "d0"'):
        link(embedded, "Ada Velm left.", rules=rules(":- nil(_)."))
    assert ask(embedded, "MATCH (d:Document) RETURN count(*)") == [(0,)]


def test_users_text_is_a_string_to_the_rules(embedded, rules):
    hostile = '"). :- mention(_). %\\\x00é'
    text = Document(id=hostile, text="Skarvia", mentions=[{"start": 0, "end": 7}], note=hostile, year="1999", big=2**40)
    constraint = (
        ':- link(_,_), document(D), property("note",D), property("year",Y), Y < 2000, property("big","1099511627776").'
    )
    link(embedded, text, rules=rules(constraint))
    assert answers_of(embedded, "Skarvia")[0][0] is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a.\n\n:- link(M,C) title(C).", "line 3: syntax error"),
        ("\r\n:- link(M,C)", "line [23]: syntax error"),
        ('%* a\n b *%\n:- link(M,C), titel(C,"x").', "line 3: .*titel"),
        (":- link(M).", "line 1: .*number of arguments"),
        ("a.\n:- not link(M,C).", "line 2: unsafe"),
        (":- title(C,“x”).", "line 1: .*straight quotes"),
        ('#include "other.lp".', "line 1: .*not run"),
        (":- mention(@f()).", "line 1: .*not run"),
        ("{a}. :- a.", "line 1: Only facts"),
        (":~ nil(M). [1,M]", "line 1: Only facts"),
        ("nil(M) :- mention(M).", "line 1: nil is given"),
        ("a.", "no constraint"),
        (":- nil(_).\n% a\0\n:- link(_,_).", "line 2: .*NUL"),
        ("p(0). p(X+1) :- p(X). :- p(-1).", "endless"),
    ],
)
def test_a_wrong_rule_file_names_its_line(rules, monkeypatch, text, message):
    monkeypatch.setattr(programs, "MOST_GROUND_RULES", 1_000)
    with pytest.raises(InputError, match=f"ours.lp.*{message}"):
        rules(text)


@pytest.mark.parametrize("before", ["", '%* %* *% " *%'])
def test_a_script_is_not_run(rules, tmp_path, before):
    with pytest.raises(InputError, match="line 1"):
        rules(f"{before}#script (python) open({str(tmp_path / 'ran')!r}, 'w') #end. % \"\n:- nil(_).")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rule_file_may_be_saved_in_any_way(rules, encoding):
    text = '% Der Bär aß in der Höhle, für Ämter.\r\n:- link(_,C), title(C,"Café").\r\n#show link/2.'
    assert rules(text, encoding) == rules(text.replace("\r", ""))

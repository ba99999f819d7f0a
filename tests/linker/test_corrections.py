import json

import pytest
from helpers import DEMO_TEXTS, answers, answers_of, ask, correct, link, named

from semlink.demo import WIKI
from semlink.errors import ConflictError, InputError
from semlink.evaluation.reading import read_gold
from semlink.inventory.build import Sources
from semlink.linker import corpus
from semlink.linker.corpora import Library
from semlink.linker.corrections import applying
from semlink.linker.corrections.exporting import exported, labelled_documents
from semlink.linker.corrections.requests import read_requests
from semlink.linker.ingesting import ingest
from semlink.progress import SILENT
from semlink.text.documents import Document

FERRY, BAND = "Kestrel (ferry)", "Kestrel (band)"


def at(name, text):
    return f"{name}:{DEMO_TEXTS[name].text.index(text)}"


def concepts(home, text):
    return [concept for concept, _ in answers_of(home, text)]


def clusters(home, *texts):
    return [cluster for text in texts for _, cluster in answers_of(home, text)]


@pytest.fixture
def linked(ready):
    link(ready, *DEMO_TEXTS.values())
    return ready


@pytest.fixture
def demo(embedded):
    link(embedded, *DEMO_TEXTS.values())
    return embedded


def test_each_kind_holds_and_is_undone(linked):
    before = answers(linked)
    correct(linked, "link", at("fog", "Kestrel"), concept="kestrel_(band)")
    assert concepts(linked, "Kestrel") == [BAND, BAND]
    correct(linked, "nil", at("seals", "Maren"))
    assert concepts(linked, "Maren Tolvik") == concepts(linked, "Tolvik") == [None]
    correct(linked, "never", name="FERRIES", concept="Ferry")
    assert concepts(linked, "ferry") == [None, None]
    correct(linked, "same", at("cup", "Emil"), at("bakery", "Draskar"))
    assert len(set(clusters(linked, "Emil Draskar"))) == 1
    correct(linked, "different", at("fog", "Petra"), at("medal", "Petra"))
    fog, medal, surname = clusters(linked, "Petra Oskeland", "Oskeland")
    assert fog == surname != medal
    assert correct(linked, "new", fog, concept="Petra Oskeland (pilot)").changed == 2
    assert concepts(linked, "Petra Oskeland") == ["Petra Oskeland (pilot)", None]
    assert [line["kind"] for line in exported(Library(linked))] == ["link", "nil", "never", "same", "different", "new"]

    applying.undo(Library(linked), [6, 1, 2, 3, 4, 5])
    assert answers(linked) == before
    assert not ask(linked, "MATCH (c:Concept {title: 'Petra Oskeland (pilot)'}) RETURN c.title")
    assert correct(linked, "nil", at("fog", "Kestrel")).number == 7


def test_a_fix_carries_to_repeats_and_like_documents_but_not_to_others(embedded):
    text = DEMO_TEXTS["fog"].text + " The Kestrel docked."
    link(embedded, text, text.replace("Monday", "Friday"), DEMO_TEXTS["concert"].text)
    assert concepts(embedded, "Kestrel") == [FERRY] * 4 + [BAND]
    correct(embedded, "link", "d0:4", concept="Kelp")
    assert concepts(embedded, "Kestrel") == ["Kelp"] * 4 + [BAND]


@pytest.mark.parametrize("volume", [corpus.VOLUME_CHARACTERS, 1])
def test_a_concept_that_was_no_candidate_carries_to_the_cluster_and_to_later_documents(embedded, monkeypatch, volume):
    monkeypatch.setattr(corpus, "VOLUME_CHARACTERS", volume)
    link(embedded, DEMO_TEXTS["fog"], DEMO_TEXTS["medal"])
    assert correct(embedded, "link", at("medal", "Petra"), concept="Odile Farrant").changed == 3
    [later] = link(embedded, DEMO_TEXTS["medal"].text.replace("medal", "prize"))
    assert named(later, "Petra Oskeland").concept == "Odile Farrant"
    applying.undo(Library(embedded), [1])
    assert concepts(embedded, "Petra Oskeland") == [None] * 3


def test_a_corrected_surname_does_not_drag_a_known_full_name(demo):
    correct(demo, "link", at("seals", "Tolvik said"), concept="Jonas Tolvik")
    assert concepts(demo, "Maren Tolvik") + concepts(demo, "Tolvik") == ["Maren Tolvik", "Jonas Tolvik"]


@pytest.mark.parametrize("whole_cluster", [False, True])
def test_a_nil_that_is_the_same_as_a_link_takes_its_concept(demo, whole_cluster):
    other = clusters(demo, "Odile Farrant")[0] if whole_cluster else at("concert", "Odile")
    correct(demo, "same", at("fog", "Petra"), other)
    assert concepts(demo, "Petra Oskeland") + concepts(demo, "Oskeland") == ["Odile Farrant"] * 3


def test_two_links_that_differ_do_not_share_their_concept(demo):
    correct(demo, "different", at("fog", "Port Anselm"), at("medal", "Port Anselm"))
    assert concepts(demo, "Port Anselm").count("Port Anselm") == 1


def test_a_new_concept_is_linkable_everywhere_and_leaves_its_namesake(linked):
    baker, keeper = clusters(linked, "Emil Draskar")
    correct(linked, "new", keeper, concept="Emil Draskar (goalkeeper)")
    assert Library(linked).clusters([keeper])[0]["label"] == "Emil Draskar (goalkeeper)"
    ingest(linked, Sources([WIKI]))
    Library(linked).relink()
    assert answers_of(linked, "Emil Draskar")[0] == (None, baker)
    [later] = link(linked, "Emil Draskar spoke today. Then Draskar left.", corpus="other")
    assert [one.concept for one in later] == ["Emil Draskar (goalkeeper)"] * 2
    with pytest.raises(InputError, match="already"):
        correct(linked, "new", baker, concept="Emil Draskar (goalkeeper)")


def test_corrections_outlive_edits_and_relinks(linked):
    correct(linked, "link", at("fog", "Kestrel"), concept=BAND)
    correct(linked, "same", at("cup", "Emil"), at("bakery", "Emil"))
    correct(linked, "never", name="Hollin Island", concept="Hollin Island")
    link(linked, Document(id="fog", text="It was cold. " + DEMO_TEXTS["fog"].text))
    ingest(linked, Sources([WIKI]))
    Library(linked).relink()
    assert (concepts(linked, "Kestrel"), concepts(linked, "Hollin Island")) == ([BAND, BAND], [None])
    assert len(set(clusters(linked, "Emil Draskar"))) == 1
    assert exported(Library(linked))[0]["mentions"] == [{"document": "fog", "start": 17, "end": 24, "text": "Kestrel"}]
    Library(linked).remove("default", ["cup"])
    assert [line["active"] for line in exported(Library(linked))] == [True, False, True]


def test_a_contradiction_is_refused_with_a_minimal_set_and_changes_nothing(linked):
    correct(linked, "link", at("fog", "Kestrel"), concept=FERRY)
    correct(linked, "nil", at("cup", "Emil"))
    correct(linked, "link", at("concert", "Kestrel"), concept=BAND)
    before = answers(linked)
    with pytest.raises(ConflictError, match=r"correction 1 .*; correction 3 .*; correction 4 ") as refusal:
        correct(linked, "same", at("fog", "Kestrel"), at("concert", "Kestrel"))
    assert "correction 2" not in str(refusal.value)
    with pytest.raises(ConflictError, match=r"correction 3 .*; correction 4 "):
        correct(linked, "never", name="kestrel", concept=BAND)
    assert (answers(linked), len(exported(Library(linked)))) == (before, 3)


def test_sameness_is_transitive_across_volumes(embedded, monkeypatch):
    monkeypatch.setattr(corpus, "VOLUME_CHARACTERS", 1)
    link(embedded, *(f"[{name} Velm] ran." for name in ("Ada", "Tom", "Ina", "Per", "Uli")))
    for one in range(4):
        correct(embedded, "same", f"d{one}:0", f"d{one + 1}:0")
    assert len({cluster for _, cluster in answers(embedded).values()}) == 1
    with pytest.raises(ConflictError, match=r"(correction \d .*){5}"):
        correct(embedded, "different", "d0:0", "d4:0")


def test_an_export_is_imported_into_another_corpus_whole_or_not_at_all(demo, tmp_path):
    correct(demo, "link", at("fog", "Kestrel"), concept=BAND)
    correct(demo, "new", clusters(demo, "Oskeland")[0], concept="P. Oskeland")
    correct(demo, "same", at("cup", "Emil"), at("bakery", "Emil"))
    library, wanted = Library(demo), answers(demo)
    lines = [json.dumps(line) for line in exported(library)]
    applying.undo(library, [1, 2, 3])
    before = answers(demo)
    (file := tmp_path / "corrections.jsonl").write_text("\n".join([*lines, lines[0].replace('Kestrel"}', 'x"}')]))
    with pytest.raises(InputError, match=r"line 4: .* reads \"Kestrel\""):
        applying.correct(library, read_requests(file))
    assert answers(demo) == before
    file.write_text("\n".join(lines + lines))
    assert [outcome.number for outcome in applying.correct(library, read_requests(file))] == [4, 5, 6] * 2
    assert answers(demo) == wanted


def test_corrections_are_training_data(demo, tmp_path):
    correct(demo, "link", at("fog", "Kestrel"), concept=BAND)
    correct(demo, "nil", at("fog", "Hollin"))
    correct(demo, "same", at("cup", "Emil"), at("bakery", "Emil"))
    (file := tmp_path / "gold.jsonl").write_text("\n".join(map(json.dumps, labelled_documents(Library(demo)))))
    fog, cup, bakery = read_gold([file], SILENT)
    assert [(fog.text[one.start : one.end], one.concept, one.labelled) for one in fog.mentions] == [
        ("Kestrel", BAND, True),
        ("Hollin Island", None, True),
    ]
    assert cup.mentions[0].entity == bakery.mentions[0].entity is not None


@pytest.mark.parametrize(
    ("arguments", "fields", "message"),
    [
        (("nil", "fog:0"), {}, "No mentions are at fog:0.* 4-11"),
        (("nil", "nowhere:0"), {}, 'no document "nowhere"'),
        (("nil", "fog:4"), {"corpus": "x"}, 'no corpus "x"'),
        (("nil", "Kestrel"), {}, 'no cluster "Kestrel"'),
        (("link", "fog:4"), {"concept": "Nothing"}, 'no concept with the title "Nothing"'),
        (("link", "fog:4"), {"concept_id": "P-1"}, 'no concept with the id "P-1"'),
        (("new", "fog:4"), {"concept": "Kelp"}, "already"),
        (("different", "fog:4", "fog:5"), {}, "Name two"),
    ],
)
def test_a_wrong_request_names_its_cause(embedded, arguments, fields, message):
    link(embedded, DEMO_TEXTS["fog"], variant="prior")
    with pytest.raises(InputError, match=message):
        correct(embedded, *arguments, **fields)

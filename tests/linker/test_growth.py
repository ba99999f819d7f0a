import json
from random import Random

import pytest
from helpers import DEMO_TEXTS, answers, answers_of, ask, document, link, named

from semlink.demo import WIKI
from semlink.errors import InputError
from semlink.home import EMBEDDED
from semlink.inventory.build import Sources
from semlink.linker import answering, corpus, linking
from semlink.linker.corpora import Library
from semlink.linker.ingesting import ingest
from semlink.linker.succession import moved
from semlink.model.variants import choose_model
from semlink.text.documents import Document, read_documents

SAILS, PAINTS = "Petra Oskeland sailed her yacht through fog, ice and gales.", "Petra Oskeland paints oil portraits."
ARTICLE = (
    "<page><title>Petra Oskeland</title><ns>0</ns><id>999</id><revision><text>'''Petra Oskeland''' is a harbour pilot "
    "of [[Port Anselm]], who guides the [[Kestrel (ferry)|Kestrel]] of [[Northlight Lines]] through [[Ellery Sound]]. "
    "[[Category:Living people]]</text></revision></page></mediawiki>"
)
DOCUMENT_IDS = "MATCH (d:Document) RETURN d.name, d.semlink_id"


def ingest_newer(home, *changes):
    text = WIKI.read_text().replace("</mediawiki>", ARTICLE)
    for old, new in changes:
        text = text.replace(old, new)
    (dump := home.path.parent / "newer.xml").write_text(text)
    ingest(home, Sources([dump]))


def partition(found):
    clusters = {}
    for mention, answer in found.items():
        clusters.setdefault(answer, set()).add(mention)
    return {(concept, frozenset(mentions)) for (concept, _), mentions in clusters.items()}


def stories(count, seed):
    """Three unknown names, in six settings that overlap."""
    random = Random(seed)
    words = [f"{a}{b}" for a in ("zor", "plim", "quax", "drev") for b in ("an", "et", "ish", "um", "ock", "ey")]
    texts = []
    for number in range(count):
        name, topic = random.choice(["Ada Velm", "Tom Brask", "Ina Dorrel"]), random.randrange(6)
        said = " ".join(random.sample((words + words)[4 * topic : 4 * topic + 5], 3))
        texts.append(document(f"{name}: {said}, and {name.split()[1]}.", f"s{number:02}"))
    return texts


def test_an_unchanged_document_is_skipped_and_a_changed_one_replaced(ready):
    first = link(ready, *DEMO_TEXTS.values())
    before = dict(ask(ready, DOCUMENT_IDS))
    longer = Document(id="fog", text="It is news. " + DEMO_TEXTS["fog"].text)
    with linking.link(ready, [longer, *list(DEMO_TEXTS.values())[1:]], choose_model()) as run:
        again = [one.mentions for one in run.documents]
    assert run.unchanged == 5
    assert {name for name, number in ask(ready, DOCUMENT_IDS) if before[name] != number} == {"fog"}
    assert [one.cluster for some in again for one in some] == [one.cluster for some in first for one in some]


@pytest.mark.parametrize(
    "change", [{"variant": "prior"}, {"date": "2020"}, {"mentions": [{"start": 0, "end": 3}]}], ids=json.dumps
)
def test_another_model_property_or_mention_is_a_change(embedded, change):
    link(embedded, Document(id="a", text=SAILS))
    fields = {key: value for key, value in change.items() if key != "variant"}
    link(embedded, Document(id="a", text=SAILS, **fields), variant=change.get("variant"))
    assert ask(embedded, DOCUMENT_IDS) == [("a", 2)]


def test_two_files_with_one_name_are_two_documents(embedded, tmp_path, monkeypatch):
    for folder, text in (("x", SAILS), ("y", PAINTS)):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        (file := (tmp_path / folder / "a.txt").relative_to(tmp_path / folder)).write_text(text)
        link(embedded, *read_documents([file], Document))
    assert len(Library(embedded).documents("default")) == 2
    Library(embedded).remove("default", ["a.txt"])
    assert ask(embedded, "MATCH (d:Document) RETURN d.text") == [(SAILS,)]


@pytest.mark.parametrize("volume", [corpus.VOLUME_CHARACTERS, 1])
def test_merged_ids_resolve_and_come_back_with_a_split(ready, monkeypatch, volume):
    monkeypatch.setattr(corpus, "VOLUME_CHARACTERS", volume)
    library = Library(ready)
    paints, sails = (some[0].cluster for some in link(ready, PAINTS, f"{SAILS} So did Petra Oskeland."))
    assert paints != sails
    link(ready, document(f"{SAILS} {PAINTS}", "both"))
    assert {cluster for _, cluster in answers_of(ready, "Petra Oskeland")} == {sails}  # the larger
    assert [row["id"] for row in library.clusters([paints, sails.upper()])] == [sails, sails]

    library.remove("default", ["both"])
    assert [cluster for _, cluster in answers_of(ready, "Petra Oskeland")] == [paints, sails, sails]
    assert library.clusters([paints])[0]["id"] == paints


def test_a_cluster_keeps_its_id_when_its_first_document_goes(ready):
    fog, _ = link(ready, DEMO_TEXTS["fog"], DEMO_TEXTS["medal"])
    link(ready, DEMO_TEXTS["cup"], corpus="sport")
    library = Library(ready)
    assert library.remove("default", ["fog"]) == 1
    assert answers_of(ready, "Petra Oskeland") == [(None, named(fog, "Petra Oskeland").cluster)]
    assert [tuple(row.values()) for row in library.corpora()] == [("default", 1, 0), ("sport", 1, 0)]
    assert not ask(ready, "MATCH (k:Cluster) WHERE NOT EXISTS { MATCH (:Mention)-[:IN_CLUSTER]->(k) } RETURN k.label")
    with pytest.raises(InputError, match='no document "fog"'):
        library.remove("default", ["medal", "fog"])
    for name in ("default", "sport"):
        assert library.remove(name, None) == 1
    for label in ("Document", "Mention", "Cluster", "NameKey", "Recipe"):
        assert ask(ready, f"MATCH (n:{label}) RETURN count(*)") == [(0,)]


def test_instalments_across_volumes_give_the_clusters_of_one_solve(embedded, monkeypatch):
    texts = stories(24, 1)
    link(embedded, *texts, corpus="whole")
    whole = answers(embedded)
    Library(embedded).remove("whole", None)
    monkeypatch.setattr(corpus, "VOLUME_CHARACTERS", 1_300)
    for at in range(0, 24, 7):
        link(embedded, *texts[at : at + 7])
    assert partition(answers(embedded)) == partition(whole)
    assert 3 < len(partition(whole)) < 24
    assert ask(embedded, "MATCH (d:Document) RETURN max(d.volume)") == [(3,)]
    assert ask(embedded, "MATCH (:Mention)-[a:IN_CLUSTER]->(:Cluster) RETURN DISTINCT a.optimal") == [(True,)]


def test_a_tranche_too_large_to_reopen_is_joined_and_merged_whole(ready, monkeypatch):
    monkeypatch.setattr(corpus, "VOLUME_CHARACTERS", 1)
    monkeypatch.setattr(answering, "MOST_REOPENED_MENTIONS", 0)
    found = link(ready, PAINTS, f"{SAILS} So did Petra Oskeland.")
    assert len({some[0].cluster for some in found}) == 2
    with linking.link(ready, [document(f"{SAILS} {PAINTS}", "both")], choose_model()) as run:
        assert run.unproven
    assert answers_of(ready, "Petra Oskeland") == [(None, found[1][0].cluster)] * 5


def test_relink_links_a_nil_cluster_whose_article_now_exists(ready):
    fog, *_ = link(ready, *DEMO_TEXTS.values())
    link(ready, document("[Kestrel] met [Petra Oskeland]."), corpus="given", variant="prior")
    before, library = answers(ready), Library(ready)
    ingest_newer(ready)
    assert answers(ready) == before
    assert [row["outdated"] for row in library.corpora()] == [6, 1]
    assert library.relink() == {"default": 6, "given": 1}
    after = answers(ready)
    changed = {key[2]: after[key][0] for key in before if after[key] != before[key]}
    assert changed == {"Petra Oskeland": "Petra Oskeland", "Oskeland": "Petra Oskeland"}
    [row] = library.clusters([named(fog, "Petra Oskeland").cluster])
    assert (row["label"], row["nil"]) == ("Petra Oskeland", False)
    assert ask(ready, "MATCH (d:Document {corpus: 'given'})-[:HAS_MENTION]->(m:Mention) RETURN d.model, m.given") == [
        ("prior", 0),
        ("prior", 1),
    ]
    assert library.relink() == {"default": 0, "given": 0}


def test_relink_over_volumes_keeps_every_id(embedded, monkeypatch):
    monkeypatch.setattr(corpus, "VOLUME_CHARACTERS", 1_300)
    link(embedded, *stories(16, 2))
    before = answers(embedded)
    ingest(embedded, Sources([WIKI]))
    Library(embedded, workers=1).relink()
    assert answers(embedded) == before


def test_a_renamed_concepts_cluster_resolves(embedded):
    [[old]] = link(embedded, "[Skarvia]")
    redirect = "<page><title>Skarvia</title><ns>0</ns><revision><text>#REDIRECT [[Skarvland]]</text></revision></page>"
    ingest_newer(embedded, ("<title>Skarvia<", "<title>Skarvland<"), ("</mediawiki>", redirect + "</mediawiki>"))
    Library(embedded).relink()
    assert Library(embedded).clusters([old.cluster])[0]["label"] == "Skarvland"


def test_what_users_added_outlives_merges_ingests_relinks_and_edits(ready):
    if ready.state.graph == EMBEDDED:
        labels = ("Document", "Mention", "Cluster", "Concept")
        statements = [f"ALTER TABLE {label} ADD `my note` STRING" for label in labels]
        statements.append("CREATE NODE TABLE Note(text STRING PRIMARY KEY)")
        statements.append(f"CREATE REL TABLE ABOUT({', '.join(f'FROM Note TO {one}' for one in labels)}, why STRING)")
        ask(ready, "; ".join([*statements, "CREATE REL TABLE CITES(FROM Document TO Document)"]), write=True)
    paints, _ = link(ready, PAINTS, f"{SAILS} There was kelp.")
    for label, which in (
        ("Document", "name: 'd0'"),
        ("Mention", "text: 'kelp'"),
        ("Cluster", f"id: '{answers_of(ready, 'Petra Oskeland')[1][1]}'"),
    ):
        cypher = f"SET n.`my note` = 'mine' CREATE (:Note {{text: '{label}'}})-[:ABOUT {{why: 'so'}}]->(n)"
        ask(ready, f"MATCH (n:{label} {{{which}}}) {cypher}", write=True)
    ask(ready, "MATCH (a:Document {name: 'd0'}), (b:Document {name: 'd1'}) CREATE (a)-[:CITES]->(b)", write=True)
    ask(ready, "MATCH (n:Concept {title: 'Lantern Hall'}) SET n.`my note` = 'gone'", write=True)

    def check(cluster):
        for label, key, value in (("Document", "name", "d0"), ("Mention", "text", "kelp"), ("Cluster", "id", cluster)):
            found = ask(ready, f"MATCH (:Note)-[a:ABOUT]->(n:{label}) RETURN n.{key}, n.`my note`, a.why")
            assert found == [(value, "mine", "so")]
        assert ask(ready, "MATCH (a:Document)-[:CITES]->(b:Document) RETURN a.name, b.name") == [("d0", "d1")]

    link(ready, document(f"{SAILS} {PAINTS}", "both"))
    check(paints[0].cluster)
    link(ready, document(f"Today it snowed. {SAILS} There was kelp.", "d1"))
    check(paints[0].cluster)
    ingest_newer(ready, ("Lantern Hall", "Lamp Hall"), ("Kelp", "Wrack"), ("kelp", "wrack"))
    Library(ready).relink()
    check(Library(ready).clusters([paints[0].cluster])[0]["id"])
    assert ask(ready, "MATCH (n:Concept {title: 'Lantern Hall'}) RETURN n.`my note`") == [("gone",)]


def test_evidence_can_be_dropped(ready):
    kept = "MATCH (d:Document)-[:HAS_MENTION]->(m:Mention) WHERE m.evidence IS NOT NULL RETURN DISTINCT d.name"
    link(ready, DEMO_TEXTS["fog"])
    link(ready, DEMO_TEXTS["cup"], evidence=False)
    assert ask(ready, kept) == [("fog",)]
    before = answers(ready)
    Library(ready).drop_evidence("default")
    assert (ask(ready, kept), answers(ready)) == ([], before)
    assert Library(ready).relink(editions=choose_model("prior")) == {"default": 2}
    assert ask(ready, kept) == []


@pytest.mark.parametrize(
    ("new", "start"),
    [
        ("Berg came. Ada met Berg at noon.", 19),
        ("Berg is here. Berg came. Ada met Berg at noon.", 33),
        ("Berg came. Tom saw Berg at noon.", 19),
        ("Berg came.", None),
        ("", None),
    ],
)
def test_a_span_follows_its_words_through_an_edit(new, start):
    assert moved("Berg came. Ada met Berg at noon.", 19, 23, new) == start

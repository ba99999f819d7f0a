"""A server that goes away, a disk that fills, and what the stores are known to refuse."""

import json
import resource
import select
import socket
import socketserver
import sys
import threading
from contextlib import closing, contextmanager, suppress

import numpy as np
import pyarrow as pa
import pytest
from helpers import answers, ask, correct, link, write_dump

from semlink.cli import main
from semlink.demo import WIKI
from semlink.errors import GraphError, HomeError, InputError, RecoveryNeeded
from semlink.graph.embedded import Embedded
from semlink.graph.server import Access
from semlink.graph.store import connect, open_store
from semlink.inventory.build import Sources
from semlink.linker.corpora import Library
from semlink.linker.ingesting import ingest
from semlink.workers import Workers


class Relay(socketserver.BaseRequestHandler):
    """Stands before the tests' Neo4j, and is down from when a request holds the server's `last_words`."""

    def handle(self):
        relay = self.server
        with suppress(OSError), socket.create_connection(relay.target) as neo4j:
            other = {neo4j: self.request, self.request: neo4j}
            for end in other:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while not relay.down and (data := (end := select.select(list(other), [], [])[0][0]).recv(1 << 16)):
                other[end].sendall(data)
                relay.down = bool(relay.last_words) and relay.last_words in data


@pytest.fixture
def relay(neo4j, server):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.target, relay.down, relay.last_words = ("127.0.0.1", server.bolt_port), False, None
        threading.Thread(target=relay.serve_forever, args=(0.01,)).start()
        yield relay
        relay.shutdown()


def test_a_neo4j_that_goes_away_loses_nothing(home, relay, tmp_path):
    ingest(home, Sources([WIKI]), graph=f"bolt://127.0.0.1:{relay.server_address[1]}")
    link(home, "[Skarvia]", variant="prior")
    links, newer = (
        "MATCH (:Concept)-[edge:LINKS_TO]->() RETURN count(edge)",
        write_dump(tmp_path, {"A": "[[B]]", "B": ""}),
    )
    before = answers(home), ask(home, links)
    for relay.last_words, command in (
        (b"CREATE (node:Mention", lambda: link(home, "[Kelp]", variant="prior")),
        (b"CREATE (a)-[:HAS_CONCEPT", lambda: link(home, "[Kelp]", variant="prior")),
        (b"CREATE (a)-[:LINKS_TO", lambda: ingest(home, Sources([newer], replace=True))),
    ):
        with pytest.raises(GraphError, match=r"went away during .* same command again"):
            command()
        relay.down, relay.last_words = False, None
        assert (answers(home), ask(home, links)) == before
    assert link(home, "[Kelp]", variant="prior")[0][0].concept == "Kelp"


@contextmanager
def room_for(size):
    """No file grows past this."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_a_full_disk_gives_one_error_and_loses_nothing(embedded, tmp_path, monkeypatch):
    link(embedded, "[Skarvia]", variant="prior")
    before = answers(embedded)
    (text := tmp_path / "a.txt").write_text("Kelp")
    monkeypatch.setattr("signal.signal", lambda *_: None)
    for command in (["ingest", WIKI], ["link", text, "--variant", "prior"]):
        monkeypatch.setattr(sys, "argv", ["semlink", *map(str, command)])
        with pytest.raises(SystemExit, match=r"^Error: .* Make room"), room_for(3_000):
            main()
        assert answers(embedded) == before


def test_a_reader_gets_past_a_checkpoint_that_a_full_disk_broke_off(embedded):
    for text in ("[Kelp]", "[Velm]"):  # these leave free pages, so that the checkpoint gets as far as its last step
        link(embedded, text, variant="prior")
    with room_for(embedded.embedded_graph.stat().st_size // 2):
        [[mention]] = link(embedded, "[Skarvia]", variant="prior")
        with pytest.raises(RecoveryNeeded, match="Make room"):
            answers(embedded)
    assert list(answers(embedded).values()) == [("Skarvia", mention.cluster)]


def test_odd_long_and_missing_strings_are_stored_in_batches(home, graph, monkeypatch):
    texts = [None, "", "a \"b\", 'c'\\", "\\N", "line\r\nbreak\t", "é" * 9_000]
    rows = pa.table({"semlink_id": range(4_200), "description": texts + [None] * 4_194})
    home.path.mkdir()
    with closing(connect(home, graph, write=True)) as engine:
        engine.prepare()
        engine.rows_at_once, sizes, add = 2_050, [], engine._add_nodes  # Ladybug copies two batches, and creates one
        monkeypatch.setattr(engine, "_add_nodes", lambda label, some: add(label, some) or sizes.append(len(some)))
        engine.add_nodes("Concept", rows)
        engine.add_nodes("Concept", pa.table({"semlink_id": range(-6, 0), "description": texts}))
        stored = "MATCH (c:Concept) WHERE c.semlink_id < 6 RETURN c.description ORDER BY c.semlink_id"
        assert [text for (text,) in engine.ask(stored, write=False)[1]] == texts * 2
    assert sizes == [2_050, 2_050, 100, 6]


def test_workers_inherit_no_driver():
    import neo4j  # noqa: F401

    with Workers(2) as pool:
        assert list(pool.map(eval, ["'neo4j' in __import__('sys').modules"] * 2)) == [False, False]


def test_a_reader_never_races_a_writer(embedded):
    with open_store(embedded, None, write=True), pytest.raises(HomeError, match="Another semlink command"):
        embedded.locked(exclusive=False, patience=0).__enter__()


def test_a_graph_of_a_newer_format_is_refused_by_name(ready):
    with open_store(ready, None, write=True) as store:
        store.engine.change("home/write", record=json.dumps({"format": 99}))
    with pytest.raises(GraphError, match=r"has format 99, .* Upgrade semlink"):
        link(ready, "Kelp")


def test_nodes_that_hang_on_semlinks_outlive_every_removal(home, neo4j, tmp_path):
    ingest(home, Sources([WIKI]), graph=neo4j)
    link(home, "[Skarvia] and [Velm]", "[Kelp]", variant="prior")
    correct(home, "nil", "d0:0")
    for label, edge in (("Mention", "HAS_MENTION"), ("Cluster", "IN_CLUSTER"), ("Concept", "LINKS_TO")):
        ask(home, f"MATCH (n) WHERE n.semlink_id IS NOT NULL CREATE (n)-[:{edge}]->(:{label})", write=True)
    before = ask(home, theirs := "MATCH (n) WHERE n.semlink_id IS NULL RETURN count(n)")
    Library(home).remove("default", ["d1"])
    Library(home).remove("default", None)
    ingest(home, Sources([write_dump(tmp_path, {"A": ""})], replace=True))
    assert (ask(home, theirs), before[0][0] > 100) == (before, True)


@pytest.mark.parametrize("address", ["bolt://neo4j:secret@127.0.0.1:{}", "neo4j://127.0.0.1:{}?Password=secret"])
def test_a_password_is_never_repeated(home, address):
    with socket.socket() as held, pytest.raises(InputError, match="NEO4J_PASSWORD") as error:
        held.bind(("127.0.0.1", 0))
        connect(home, address.format(held.getsockname()[1]), write=False)
    assert "secret" not in f"{error.value} {Access('secret')}"


@pytest.mark.parametrize("reopened", [False, True])
def test_a_deletion_leaves_the_other_floats_of_a_large_table_as_they_are(tmp_path, reopened):
    random, mentions = np.random.default_rng(0), np.arange(120_000)
    confidences = random.random(len(mentions))
    confidences = np.where(random.random(len(mentions)) < 0.05, confidences, confidences.round(4))
    engine = Embedded(tmp_path / "graph")
    engine.prepare()
    with engine.compressing():
        engine.add_nodes("Concept", pa.table({"semlink_id": mentions}))
    if reopened:
        engine.close()
        engine = Embedded(tmp_path / "graph")
    with closing(engine):
        for label in ("Mention", "Cluster"):
            engine.add_nodes(label, pa.table({"semlink_id": mentions}))
        edges = {"mention": mentions, "cluster": mentions // 2, "confidence": confidences, "tranche": mentions}
        engine.add_edges("IN_CLUSTER", pa.table(edges))
        with engine.compressing():  # a later ingest
            engine.add_nodes("Concept", pa.table({"semlink_id": mentions + len(mentions)}))
        engine.change_for("corpus/forget_answers", mentions=mentions[::100].tolist())
        read = engine.run("network/answers", mentions=mentions.tolist()).sort_by("mention")
    assert np.array_equal(read["confidence"], confidences[mentions % 100 > 0])

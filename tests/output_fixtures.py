"""Corpora to query and write out, and a Chromium to look at pages with.

SEMLINK_TEST_CHROMIUM names the browser, which is else looked for on PATH. Without one, the tests that need it skip.
"""

import csv
import io
import json
import os
import shutil

import numpy as np
import pyarrow as pa
import pytest

from semlink.demo import TEXTS, WIKI
from semlink.export.corpus import open_corpus
from semlink.graph.schema import KEY, MENTION_BITS
from semlink.graph.store import open_store
from semlink.inventory.build import Sources
from semlink.linker import linking
from semlink.linker.ingesting import ingest
from semlink.model.variants import choose_model
from semlink.text.documents import Document, read_documents

AWKWARD_TITLES = [
    "</script><script>window.attacked=1</script>",
    '<img src=x onerror="window.attacked=1"> &amp; ]]>',
    "=SUM(A1)",
    'O\'Hara """ \\ \\u0027 $limit',
    "'}) DETACH DELETE c //",
    ":- not in_cluster(M,K). #show",
]
AWKWARD_NIL = "@Zed\x1b[31m\x00\tQuux"
AWKWARD_ID = '=1+1 <b> "a"\t\\ #é'
AWKWARD_TEXT = "🙂 " + " and\r\n".join([*AWKWARD_TITLES, AWKWARD_NIL, "Port Anselm"]) + " \x07\x85\u2028\r\\"


def awkward_document():
    """Its mentions are given last first, and one lies inside another."""
    spans = [(AWKWARD_TEXT.index(text), len(text)) for text in [*AWKWARD_TITLES, AWKWARD_NIL, "Port Anselm", "Anselm"]]
    mentions = [{"start": start, "end": start + length} for start, length in spans]
    for mention, title in zip(mentions, AWKWARD_TITLES, strict=False):
        mention["candidates"] = [title]
    return Document(id=AWKWARD_ID, lang="en gb", text=AWKWARD_TEXT, mentions=mentions[::-1])


def fill_home(home, graph):
    """The corpora "news", of the demo's texts, and "awkward". Returns what `link` gave for each."""
    with (table := home.path.with_name("own.csv")).open("w", newline="") as file:
        csv.writer(file).writerows([("id", "title"), *((f"P-{at}", title) for at, title in enumerate(AWKWARD_TITLES))])
    ingest(home, Sources([WIKI], tables=[table]), graph=graph)
    runs = [  # one corpus lies between the other's documents
        ("awkward", [awkward_document()], "prior"),
        ("news", list(read_documents([TEXTS], Document)), None),
        ("awkward", [Document(id="empty", text="")], "prior"),
    ]
    linked = {"awkward": [], "news": []}
    for name, documents, variant in runs:
        with linking.link(home, documents, choose_model(variant), corpus=name, workers=1) as run:
            linked[name] += [document.as_json() for document in run.documents]
    return linked


def written(home, corpus, write, **options):
    file = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
    with open_corpus(home, corpus, **options) as stored:
        write(stored, file)
    file.flush()
    return file.buffer.getvalue()


def json_lines(data):
    return [json.loads(line) for line in data.split(b"\n")[:-1]]


def add_synthetic_corpus(home, documents, mentions_each, name="synthetic"):
    """Rows written straight into the graph. A mention has three candidates and a tie. One cluster in ten is NIL."""
    random, count = np.random.default_rng(0), documents * mentions_each
    sentence = "Name {:06} was seen near the harbour. "
    ranks, chosen = np.unique((max(count // 10, 9) ** random.random(count)).astype(int), return_inverse=True)
    ids, nil = np.arange(len(ranks)) + 1, ranks % 10 == 0
    labels = pa.array([f"Name {rank:06}" for rank in ranks])
    places = np.tile(np.arange(mentions_each), documents)
    starts = places * len(sentence.format(0))
    texts = ["".join(map(sentence.format, row)) for row in ranks[chosen].reshape(documents, -1).tolist()]

    with open_store(home, None, write=True) as store:
        numbers = np.arange(documents) + store.record.documents + 1
        owners = numbers.repeat(mentions_each)
        keys = (owners << MENTION_BITS) + places

        def add(kind, **columns):
            rows = len(next(iter(columns.values())))
            table = pa.table({key: pa.repeat(one, rows) if np.isscalar(one) else one for key, one in columns.items()})
            (store.engine.add_nodes if KEY in columns else store.engine.add_edges)(kind, table)

        def scores(rows):
            return random.normal(size=rows)

        names = [f"text-{at}" for at in range(documents)]
        add("Concept", semlink_id=ids, title=labels, wiki="wiki.example")
        add("Cluster", semlink_id=ids, label=labels, id=[f"{one:016x}" for one in ids], corpus=name, nil=nil)
        add("Document", semlink_id=numbers, name=names, corpus=name, lang="en", text=texts)
        add(
            "Mention", semlink_id=keys, text=labels.take(chosen), start_offset=starts, end_offset=starts + 11, given=-1,
            is_context=False, is_name=True, nil_score=scores(count), scope="local",
        )  # fmt: skip
        add("DENOTES", cluster=ids[~nil], concept=ids[~nil])
        add("HAS_MENTION", document=owners, mention=keys)
        sureness, linked = random.random(count).round(4), ~nil[chosen]
        add("IN_CLUSTER", mention=keys, cluster=ids[chosen], confidence=sureness, tranche=0, optimal=True)
        add("HAS_CONCEPT", mention=keys[linked], concept=ids[chosen[linked]], confidence=sureness[linked])
        rivals = ids[(chosen[:, None] + np.arange(3)).ravel() % len(ids)]
        add(
            "CANDIDATE", mention=keys.repeat(3), concept=rivals, score=scores(3 * count), prior=0.5, carried=False,
            scope="local",
        )  # fmt: skip
        add(
            "TIE", first=keys[:-1], second=keys[1:], formula="same_lemma", score=scores(count - 1), template=2,
            carries=False, evidence=b"\0",
        )  # fmt: skip
        store.note(documents=int(numbers[-1]))


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    if not (program := os.environ.get("SEMLINK_TEST_CHROMIUM") or shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        # No name resolves, so a page reaches nothing but this machine's own loopback address.
        yield playwright.chromium.launch(
            executable_path=program, args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        )

import subprocess
import sys
from dataclasses import replace
from xml.sax.saxutils import escape

import numpy as np
from parsing_fixtures import tree

from semlink.demo import TEXTS
from semlink.evaluation.gold import GoldDocument
from semlink.features.local import CANDIDATE_FEATURES
from semlink.inventory.build import Sources, build_inventory
from semlink.inventory.index import Index
from semlink.learning.lessons import Syllabus
from semlink.linker import linking, querying
from semlink.linker.corpora import Library
from semlink.linker.corrections import applying
from semlink.linker.corrections.requests import Request, target
from semlink.linker.scenes import feature_rows, set_scene
from semlink.model.variants import BASELINES, choose_model
from semlink.progress import SILENT
from semlink.text.documents import Document, ParsedDocument, read_documents
from semlink.text.trees import Parse, columns
from semlink.workers import Workers

DEMO_TEXTS = {one.id: one for one in read_documents([TEXTS], Document)}


def dump_xml(pages, site=""):
    """From titles and wikitexts, as a dictionary or as pairs."""
    body = "".join(
        f"<page><title>{escape(title)}</title><id>{number}</id><revision><text>{escape(text)}</text></revision></page>\n"
        for number, (title, text) in enumerate(pages.items() if isinstance(pages, dict) else pages, 1)
    )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="en">{site}\n{body}</mediawiki>\n'


def write_dump(folder, pages, name="dump.xml"):
    path = folder / name
    path.write_text(dump_xml(pages), encoding="utf-8")
    return path


def build_index(folder, pages=None, **sources):
    if pages:
        sources["dumps"] = [write_dump(folder, pages)]
    build_inventory(Sources(**sources), folder / "inventory", Workers(1), SILENT)
    return Index(folder / "inventory")


def document(marked, id="a"):
    """Brackets mark the given mentions. Without any, mentions are spotted."""
    text, mentions = "", []
    for piece in marked.replace("]", "[").split("["):
        mentions.append({"start": len(text), "end": len(text := text + piece)})
    return Document(id=id, text=text, mentions=mentions[1::2] or None)


def gold(marked, *labels, id="a"):
    """A label in lower case is a NIL's cluster."""
    plain = document(marked, id).model_dump()
    for mention, label in zip(plain["mentions"], labels, strict=True):
        mention |= {"concept": None, "cluster": label} if label.islower() else {"concept": label}
    return GoldDocument.model_validate(plain)


def syllabus(folder, documents, **options):
    (path := folder / "gold.jsonl").write_text("\n".join(one.model_dump_json(exclude_unset=True) for one in documents))
    return Syllabus([path], **options)


def scene_of(index, marked):
    return set_scene(index, BASELINES["prior"], document(marked) if isinstance(marked, str) else marked)


def features_of(index, marked):
    """For the first given mention: each candidate's features, by the concept's title in lower case."""
    scene = scene_of(index, marked)
    rows = feature_rows([scene], BASELINES["prior"])[0][0]
    titles = index.names.texts("text", index.names["owner"][scene.candidates.concepts])
    return {
        title: dict(zip(CANDIDATE_FEATURES, row.tolist(), strict=True))
        for title, row, mention in zip(titles, rows, scene.candidates.mentions, strict=True)
        if scene.mentions.given[mention] == 0
    }


def link(home, *documents, variant=None, model=None, **options):
    """Each document's mentions. A string is a marked text."""
    documents = [document(one, f"d{at}") if isinstance(one, str) else one for at, one in enumerate(documents)]
    with linking.link(home, documents, choose_model(variant, model), **{"workers": 1} | options) as run:
        return [linked.mentions for linked in run.documents]


def named(mentions, text):
    return next(mention for mention in mentions if mention.text == text)


def answers(home):
    """Each stored mention's concept and cluster, by document, start and text."""
    rows = ask(
        home,
        "MATCH (d:Document)-[:HAS_MENTION]->(m:Mention)-[:IN_CLUSTER]->(k:Cluster) "
        "OPTIONAL MATCH (m)-[:HAS_CONCEPT]->(c:Concept) RETURN d.name, m.start_offset, m.text, c.title, k.id",
    )
    assert len({row[:3] for row in rows}) == len(rows)
    return {row[:3]: row[3:] for row in rows}


def answers_of(home, text):
    """The concept and cluster of each mention with this text, in order of document and start."""
    return [answer for (_, _, written), answer in sorted(answers(home).items()) if written == text]


def correct(home, kind, *targets, **fields):
    sides = {side: [target(one)] for side, one in zip(("mentions", "others"), targets, strict=False)}
    return applying.correct(Library(home), [("", Request(kind=kind, **sides, **fields))])[0]


def ask(home, cypher, **options):
    with querying.query(home, cypher, **options) as (_, rows):
        return sorted(map(tuple, rows), key=repr)


def run_cli(folder, *arguments, input=b"", status=0):
    command = [sys.executable, "-m", "semlink", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, input=input, capture_output=True, check=False)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def parsed_document(described, entities=()):
    """One sentence as `parsing_fixtures.tree` takes it. Brackets around forms mark the given mentions."""
    text, words = tree(described.replace("[", "").replace("]", ""))
    forms = [word.partition("/")[0] for word in described.split()]
    firsts, lasts = ([word for word, form in zip(words, forms, strict=True) if mark in form] for mark in "[]")
    given = [{"start": first.start, "end": last.end} for first, last in zip(firsts, lasts, strict=True)]
    spans = [(text.index(name), text.index(name) + len(name)) for name in entities]
    syntax = replace(columns(Parse([words], [])), entities=np.array(spans, dtype=np.int64).reshape(-1, 2))
    return ParsedDocument(id="a", text=text, mentions=given or None, syntax=syntax)

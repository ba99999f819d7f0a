"""A small invented wiki and a few texts, put through the whole pipeline with the shipped model."""

from dataclasses import dataclass
from pathlib import Path

from semlink.export.corpus import open_corpus
from semlink.export.report.page import write_report
from semlink.graph.server import LocalServer
from semlink.home import LOCAL, Home, replacing
from semlink.inventory.build import Sources
from semlink.linker.ingesting import DEMO_CORPUS, ingest
from semlink.linker.linking import link
from semlink.linker.results import LinkedMention
from semlink.model.variants import choose_model
from semlink.progress import SILENT, Progress
from semlink.text.documents import Document, read_documents

WIKI, TEXTS = Path(__file__).with_name("wiki.xml"), Path(__file__).with_name("texts.jsonl")
NIL_CLUSTERS_QUERY = (
    "MATCH (d:Document)-[:HAS_MENTION]->(:Mention)-[:IN_CLUSTER]->(c:Cluster {nil: true}) "
    "RETURN c.label AS name, c.id AS cluster, count(DISTINCT d) AS documents "
    "ORDER BY documents DESC, name, cluster LIMIT 10"
)
# The word whose mentions each case shows. The answers are the model's.
_CASES = {
    "One name, two concepts": "Kestrel",
    "A surname follows its full name": "Tolvik",
    "An unknown person, clustered across documents": "Oskeland",
    "Two unknown namesakes, kept apart": "Draskar",
}
_CONTEXT_WORDS = 4


@dataclass(frozen=True)
class Demo:
    home: Home
    cases: dict[str, list[tuple[str, str, str]]]  # document, mention in its context, answer


def run_demo(home: Home, graph: str | None, progress: Progress = SILENT) -> Demo:
    if home.state.build and not home.state.demo:
        home = Home(home.path / "demo")
        progress.note(f"This home has an inventory of yours, so the demo has its own: {home.path}")
    if (graph or home.state.graph) == LOCAL:
        LocalServer(home.server).start(progress)
    documents = list(read_documents([TEXTS], Document))
    with progress.stage("Ingesting the demo's wiki and linking its texts"):
        ingest(home, Sources([WIKI]), graph=graph, demo=True)
        with link(home, documents, choose_model(), corpus=DEMO_CORPUS) as run:
            found = [
                (document, mention)
                for document, linked in zip(documents, run.documents, strict=True)
                for mention in linked.mentions
            ]
    return Demo(
        home, {title: [_row(*pair) for pair in found if word in pair[1].text] for title, word in _CASES.items()}
    )


def write_demo_report(home: Home) -> Path:
    path = home.path / "demo-report.html"
    with open_corpus(home, DEMO_CORPUS) as corpus, replacing(path) as file:
        write_report(corpus, file)
    return path


def _row(document: Document, mention: LinkedMention) -> tuple[str, str, str]:
    before = document.text[: mention.start].split(" ")[-_CONTEXT_WORDS:]
    after = document.text[mention.end :].split(" ")[:_CONTEXT_WORDS]
    answer = mention.concept or f"NIL, cluster {str(mention.cluster)[-6:]}"
    return document.name, f"{' '.join(before)}[{mention.text}]{' '.join(after)}", answer

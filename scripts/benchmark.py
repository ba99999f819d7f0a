"""semlink beside its peers, one after the other on the same cores: benchmark.py --help

The peers are installed into a venv of their own, in the working folder. The inventory is that of SEMLINK_HOME, which is
copied and never changed. A ratio is the second run's cost over the first's, in time and in processor time.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import duckdb
import numpy as np
import psutil
import typer
from measure import Cost, Measurement, Server, measure
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize
from xopen import xopen

from semlink.graph.server import LocalServer
from semlink.home import Home
from semlink.inventory.index import Index
from semlink.inventory.warehouse import view_tables
from semlink.process import take_over
from semlink.text.tokens import tokenise
from semlink.wiki.names import short_hash
from semlink.workers import cores

SCRIPTS = Path(__file__).parent
SEMLINK = [sys.executable, "-m", "semlink"]
MOST_CANDIDATES = 20  # of an alias, in spaCy's knowledge base
VECTOR_LENGTH = 64  # spaCy's default
REPEATS = 5  # of a run of seconds, whose median counts
_DECOMPRESS = "import bz2, sys\nfor name in sys.argv[1:]:\n file = bz2.open(name)\n while file.read(1 << 20): pass"
_ALIASES = f"""
    SELECT any_value(text), list(title ORDER BY senses.row)[:{MOST_CANDIDATES}],
        list(weight / total ORDER BY senses.row)[:{MOST_CANDIDATES}]
    FROM (SELECT *, sum(weight) OVER (PARTITION BY alias) * 1.0001 AS total FROM senses) senses
    JOIN aliases ON aliases.id = alias JOIN concepts ON concepts.id = concept GROUP BY alias
"""

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
work = Path()
Dumps = Annotated[list[Path], typer.Argument(exists=True)]
File = Annotated[Path, typer.Argument(exists=True)]


@app.callback()
def prepare(
    folder: Annotated[Path, typer.Option("--work", help="For the peers, the homes and the logs.")],
    core_count: Annotated[int | None, typer.Option("--cores", min=1, help="By default, all.")] = None,
) -> None:
    global work
    (work := folder.resolve()).mkdir(parents=True, exist_ok=True)
    if core_count:
        psutil.Process().cpu_affinity(psutil.Process().cpu_affinity()[:core_count])
    os.environ.pop("SEMLINK_GRAPH", None)
    take_over()  # the peers inherit its limit on threads


@app.command()
def ingest(dump: File, rounds: Annotated[int, typer.Option(min=1, help="Each one's median counts.")] = 3) -> None:
    """Until `link` can run, beside Wikipedia2Vec's four steps and bare decompression. The dump is a .bz2 file."""
    program = peers() / "wikipedia2vec"
    runs = [
        (
            ingested("ingested", [dump]),
            wikipedia2vec(program, dump),
            run("Decompression", sys.executable, "-c", _DECOMPRESS, dump),
        )
        for _ in range(rounds)
    ]
    ours, theirs, bare = map(median, zip(*runs, strict=True))
    compare("Wikipedia2Vec over semlink (target 3)", ours, theirs)
    compare("semlink over decompression", bare, ours)


@app.command()
def link(
    training: File,
    gold: File,
    more: Annotated[int, typer.Option(help="Documents in a second run, cut from the inventory's prose.")] = 10_000,
    epochs: int = 3,
    spacy_model: Annotated[Path | None, typer.Option(help="Its folder. By default, this Python's copy.")] = None,
) -> None:
    """Raw text to stored clusters, beside en_core_web_sm and spaCy's EntityLinker; then accuracy on given mentions.

    The trained pipeline is kept in the working folder, for later runs with the same inventory and training.
    """
    peer = [peers() / "python", SCRIPTS / "peers" / "spacy_linker.py"]
    pipeline = work / f"pipeline-{short_hash(source_home().state.build, training.resolve(), epochs, spacy_model)}"
    if not pipeline.exists():
        write_knowledge_base(knowledge := work / "knowledge.npz")
        labelled = write("labelled", read(training))
        run("Training spaCy", *peer, "train", spacy_model or installed_model(), knowledge, labelled, epochs, pipeline)
    for texts in raw_texts(gold, more):
        tokens = sum(len(tokenise(one["text"])) for one in read(texts))
        ours = linked(f"semlink, {texts.stem}", copied_home(), texts)
        theirs = run(f"spaCy, {texts.stem}", *peer, "link", pipeline, texts, cores())
        print(
            f"Tokens a second: semlink {tokens / ours.total.seconds:,.0f}, spaCy {tokens / theirs.total.seconds:,.0f}"
        )
        compare("spaCy over semlink (target 2)", ours, theirs)
    spans = write("spans", (unlabelled(one) for one in read(gold)))
    run(None, *peer, "link", pipeline, spans, cores(), out="spacy.jsonl")
    home, systems = copied_home(), ["--variant=joint", "--predictions", work / "spacy.jsonl"]
    run(None, *SEMLINK, "evaluate", gold, *systems, "--format=jsonl", "--home", home, out="scores.jsonl")
    for scores in read(work / "scores.jsonl"):
        print(f"Accuracy on given mentions, {Path(scores['system']).stem}: {scores['accuracy']:.1f}%")


@app.command()
def neo4j(gold: File, more: int = 10_000) -> None:
    """The same linking on the home's own Neo4j, whose work counts, beside the embedded engine. The outputs must agree.

    The first run is on a server that has just started.
    """
    embedded, served = copied_home(), copied_home("served")
    few, *many = raw_texts(gold, more)
    with serving(served) as server:
        run("Copying the graph", *SEMLINK, "copy", "local", "--home", served, server=server)
    with serving(served) as server:
        for texts in (shutil.copy(few, work / "just-started.jsonl"), few, *many):
            ours, expected = linked(f"Embedded, {texts.stem}", embedded, texts), (work / "output").read_bytes()
            theirs = linked(f"Neo4j, {texts.stem}", served, texts, server)
            compare("Neo4j over embedded (target 2 at most)", ours, theirs)
            if (work / "output").read_bytes() != expected:
                (kept := work / "embedded-output").write_bytes(expected)
                sys.exit(f"The answers differ: compare {kept} with {work / 'output'}.")


@app.command()
def load(dumps: Dumps) -> None:
    """A first ingest into Neo4j: by the importer, and by Bolt, as into a server of your own."""
    for way in ("importer", "bolt"):
        with serving(home := fresh(way)) as server:
            access = LocalServer(Home(home).server).running()
            os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"] = "neo4j", access.password
            graph = ["--graph", access.uri if way == "bolt" else "local"]
            run(f"By {way}", *SEMLINK, "ingest", "--partial", *dumps, "--home", home, *graph, server=server)
        print(", ".join(f"{part}: {size(home / 'neo4j' / 'data' / part)}" for part in ("databases", "transactions")))


@app.command(name="map")
def solvers(documents: File, tranches: Annotated[int | None, typer.Option(help="A sample of them.")] = None) -> None:
    """MAP on real tranches, beside the literal program in CBC (target 20) and clingo's optimiser."""
    words = [sys.executable, SCRIPTS / "compare_solvers.py", documents, *[str(tranches)] * bool(tranches)]
    subprocess.run(words, check=True)


@app.command()
def start() -> None:
    """`--help` (target 0.3 s), and one short file in a new process (target 3 s)."""
    home, text = copied_home(), work / "short.txt"
    text.write_text("Mercury is the planet nearest to the Sun. Mariner 10 flew past it in 1974.")
    for name, words in (("--help", lambda _: ["--help"]), ("link", lambda at: ["link", text, f"--corpus=run{at}"])):
        runs = [run(None, *SEMLINK, "--home", home, *words(at)) for at in range(REPEATS)]
        show(f"semlink {name}", median(runs))


@app.command()
def commands(more: int = 10_000) -> None:
    """The commands on a stored corpus of ten short documents, and on a large one."""
    for texts in (passages(10), passages(more)):
        linked(f"link, {texts.stem}", home := copied_home(), texts)
        first = next(one for one in read(work / "output") if one["mentions"])
        target, corpus = f"{first['id']}:{first['mentions'][0]['start']}", f"--corpus={texts.stem}"
        for name, *words in (
            ("status",),
            ("query clusters",),
            ("query new_entities",),
            ("explain", target, corpus),
            ("correct nil", target, corpus),
            ("correct undo", 1),
            ("export", corpus, "--out", work / "exported.jsonl"),
            ("report", corpus, "--out", work / "report.html"),
            ("corpus remove", first["id"], corpus),
        ):
            print(f"{name}: {run(None, *SEMLINK, '--home', home, *name.split(), *words).total}", flush=True)


@app.command()
def growth(gold: File, dumps: Dumps, times: float = 10, memory: str = "4GB") -> None:
    """Ingest and linking with a synthetic wiki that is some times the dumps, beside the dumps themselves."""
    subprocess.run(
        [sys.executable, SCRIPTS / "grow_dump.py", str(times), grown := work / "grown.xml.bz2", *dumps], check=True
    )
    small, large = ingested("small", dumps, "--memory", memory), ingested("large", [grown], "--memory", memory)
    compare(f"Ingest, large over small (target {1.2 * times:g} at most)", small, large)
    (texts,) = raw_texts(gold, 0)
    runs = [linked(f"Linking, {name}", work / name, texts) for name in ("small", "large")]
    compare("Linking, large over small (target 1.5 at most)", *runs)


def run(name: str | None, *words: object, out: str = "output", server: Server = None) -> Measurement:
    with (work / out).open("wb") as output, (work / "log").open("w") as log:
        measured = measure(words, log=log, server=server, stdout=output, stdin=subprocess.DEVNULL)
    if measured.status:
        sys.exit(f"{(work / 'log').read_text()[-3_000:]}\nThis failed: {' '.join(map(str, words))}")
    if name:
        show(name, measured)
    return measured


def show(name: str, measured: Measurement) -> None:
    print(f"{name}: {measured.total}", *measured.stage_lines(), sep="\n", flush=True)


def compare(name: str, first: Measurement, second: Measurement) -> None:
    one, other = first.total, second.total
    print(f"{name}: {other.seconds / one.seconds:.2f} in time, {other.busy / one.busy:.2f} busy\n", flush=True)


def median(runs: Sequence[Measurement]) -> Measurement:
    return sorted(runs, key=lambda one: one.total.seconds)[len(runs) // 2]


def wikipedia2vec(program: Path, dump: Path) -> Measurement:
    folder, measured = fresh("wikipedia2vec"), Measurement()
    pages, words = folder / "pages.db", folder / "dictionary"
    steps = {
        "build-dump-db": [dump, pages],
        "build-dictionary": [pages, words],
        "build-link-graph": [pages, words, folder / "links"],
        "build-mention-db": [pages, words, folder / "mentions"],
    }
    for step, files in steps.items():
        measured.stages[step] = run(None, program, step, *files, f"--pool-size={cores()}").total
    seconds, busy, peaks = zip(*map(astuple, measured.stages.values()), strict=True)
    measured.total = Cost(sum(seconds), sum(busy), max(peaks))
    show("Wikipedia2Vec", measured)
    return measured


def ingested(name: str, dumps: list[Path], *options: str) -> Measurement:
    measured = run(f"semlink, {name}", *SEMLINK, "ingest", "--partial", *dumps, "--home", home := fresh(name), *options)
    counts = Index(Home(home).inventory()).manifest.counts
    print(*(f"{counts[kind]:,} {kind}" for kind in ("links in articles", "concepts", "aliases")), size(home), sep=", ")
    return measured


def linked(name: str, home: Path, texts: Path, server: Server = None) -> Measurement:
    options = ["--corpus", texts.stem, "--lang", Index(Home(home).inventory()).manifest.language, "--home", home]
    return run(name, *SEMLINK, "link", texts, *options, server=server)


def peers() -> Path:
    """The folder of their programs."""
    if not (programs := work / "peers" / "bin").exists():
        subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "--quiet", "-r", SCRIPTS / "peers" / "requirements.txt"], check=True)
    return programs


def installed_model() -> Path:
    if not (package := find_spec("en_core_web_sm")):
        sys.exit("This Python lacks en_core_web_sm. Install it, or give its folder with --spacy-model.")
    return next(Path(package.origin).parent.glob("en_core_web_sm-*"))


def source_home() -> Home:
    if "SEMLINK_HOME" not in os.environ:
        sys.exit("Set SEMLINK_HOME to a home with an inventory and an embedded graph.")
    return Home(Path(os.environ["SEMLINK_HOME"]))


def fresh(name: str) -> Path:
    shutil.rmtree(folder := work / name, ignore_errors=True)
    folder.mkdir()
    return folder


def copied_home(name: str = "copy") -> Path:
    return shutil.copytree(source_home().path, fresh(name), ignore=shutil.ignore_patterns("neo4j"), dirs_exist_ok=True)


@contextmanager
def serving(home: Path) -> Iterator[Server]:
    server = LocalServer(Home(home).server)
    try:
        server.start()
        yield lambda: (access := server.running()) and access.pid
    finally:
        server.stop()


def size(folder: Path) -> str:
    return f"{sum(file.stat().st_size for file in folder.rglob('*')) / 1e6:,.0f} MB on disk"


def read(path: Path) -> Iterator[dict[str, Any]]:
    with xopen(path, encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def write(name: str, documents: Iterable[dict[str, Any]]) -> Path:
    (path := work / f"{name}.jsonl").write_text("".join(json.dumps(one) + "\n" for one in documents))
    return path


def unlabelled(document: dict[str, Any]) -> dict[str, Any]:
    return document | {"mentions": [{"start": one["start"], "end": one["end"]} for one in document["mentions"]]}


def raw_texts(gold: Path, more: int) -> Iterator[Path]:
    texts = [{"id": one["id"], "text": one["text"]} for one in read(gold)]
    yield write(f"{len(texts)}-documents", texts)
    if more:
        yield passages(more)


def passages(count: int) -> Path:
    run(None, sys.executable, SCRIPTS / "cut_documents.py", count, out=(name := f"{count}-passages.jsonl"))
    return work / name


def write_knowledge_base(path: Path) -> None:
    """The inventory's aliases and priors. A concept's vector is a random projection of its lead and its contexts."""
    index = Index(source_home().inventory())
    concepts, words = np.arange(len(index.labels)), np.arange(len(index.words["key"]))
    owners, rows = index.leads.rows_of(concepts)
    cells = (
        np.append(index.contexts["key"] >> 32, owners),
        np.append(index.contexts["key"] & 0xFFFFFFFF, index.leads["word"][rows]),
    )
    weights = np.log1p(np.append(index.contexts["count"], np.ones(len(rows)))) * index.word_idf(cells[1])
    projection = np.random.default_rng(0).standard_normal((len(words), VECTOR_LENGTH))
    vectors = normalize(csr_array((weights, cells), shape=(len(concepts), len(words))) @ projection)
    np.savez(path, vectors=vectors.astype(np.float32), frequencies=index.inlinks.sizes(concepts))
    with duckdb.connect() as tables:
        view_tables(tables, index.inventory)
        listed = {"titles": index.titles_of(concepts), "aliases": tables.sql(_ALIASES).fetchall()}
    path.with_suffix(".json").write_text(json.dumps(listed))


if __name__ == "__main__":
    app()

"""Kill commands with SIGKILL while they write, and check what they leave: kill_at_random.py [--graph bolt://…]

The commands run once undisturbed, and then in rounds in which each is killed, checked, and run again. A Neo4j must
hold no home's graph, and semlink's nodes are removed from it afterwards.
"""

import argparse
import json
import multiprocessing
import os
import shutil
import signal
import time
from collections import Counter
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from typer.testing import CliRunner

from semlink.cli import app
from semlink.demo import TEXTS, WIKI
from semlink.graph.bolt import Bolt
from semlink.graph.embedded import Embedded
from semlink.graph.store import Store, connect, open_store
from semlink.home import EMBEDDED, Home
from semlink.linker import corpus

VOLUME_CHARACTERS = 700  # two of the demo's texts
ARTICLE = (
    "<page><title>Petra Oskeland</title><ns>0</ns><revision><text>A pilot of [[Skarvia]].</text></revision></page>"
)
VIEWS = {
    "links": "MATCH (a:Concept)-[:LINKS_TO]->(b:Concept) RETURN a.title, b.title",
    "names": "MATCH (a:Alias)-[n:NAMES]->(c:Concept) RETURN a.text, n.count, c.title",
    "documents": "MATCH (d:Document) RETURN d.corpus, d.name, d.text",
    "mentions": "MATCH (m:Mention) OPTIONAL MATCH (d:Document)-[:HAS_MENTION]->(m) "
    "OPTIONAL MATCH (m)-[:IN_CLUSTER]->(k:Cluster) OPTIONAL MATCH (m)-[:HAS_CONCEPT]->(c:Concept) "
    "RETURN d.corpus, d.name, d.text, m.start_offset, m.text, k.id, c.title",
    "clusters": "MATCH (k:Cluster) OPTIONAL MATCH (k)-[:MERGED_INTO]->(s:Cluster) RETURN k.id, k.label, s.id",
    "corrections": "MATCH (c:Correction) OPTIONAL MATCH (c)-[:CORRECTS]->(m:Mention) RETURN c.summary, m.text",
    "keys": "MATCH (k:NameKey) RETURN DISTINCT k.corpus",
}
_PROCESSES = multiprocessing.get_context("forkserver")  # they start with everything imported
_PROCESSES.set_forkserver_preload(
    ["semlink.linker.corrections.applying", "semlink.linker.ingesting", "neo4j", "ladybug"]
)


@dataclass(frozen=True)
class Undisturbed:
    command: list[str]
    before: dict[str, Counter]
    after: dict[str, Counter]
    writes: int
    pace: float  # the median seconds between two


def commands(folder):
    texts = [json.loads(line) for line in TEXTS.read_text().splitlines()]
    edited = [one | {"text": f"{one['text']} So says Ina Dorrel."} for one in texts[::2]]
    (folder / "edited.jsonl").write_text("\n".join(map(json.dumps, [*edited, texts[3] | {"id": "new"}])))
    (folder / "newer.xml").write_text(WIKI.read_text().replace("</mediawiki>", f"{ARTICLE}</mediawiki>"))
    alone = ["--workers", "1"]
    return [
        ["link", str(TEXTS), *alone],
        ["correct", "link", "fog:4", "Kestrel (band)"],
        ["link", str(folder / "edited.jsonl"), *alone],
        ["ingest", str(folder / "newer.xml"), *alone],
        ["relink", *alone],
        ["corpus", "remove", "medal", "cup", *alone],
        ["corpus", "remove", "--all", *alone],
    ]


def run(home, command):
    """In this process. Returns the error, if any."""
    usual, corpus.VOLUME_CHARACTERS = corpus.VOLUME_CHARACTERS, VOLUME_CHARACTERS
    try:
        return CliRunner().invoke(app, [*command, "--home", str(home.path)]).exception
    finally:
        corpus.VOLUME_CHARACTERS = usual


def _child(path, command, environment, pipe, last_write, seconds):
    os.environ.update(environment)
    times = []

    def counted(write):
        def method(self, *arguments, **options):
            result = write(self, *arguments, **options)
            times.append(time.monotonic())
            if len(times) == last_write and seconds:
                pipe.send(None)
            elif len(times) == last_write:
                os.kill(os.getpid(), signal.SIGKILL)
            return result

        return method

    for engine in (Embedded, Bolt):
        engine._write, engine.ask = counted(engine._write), counted(engine.ask)
    if error := run(Home(path), command):
        raise error
    pipe.send((len(times), median(later - earlier for earlier, later in pairwise(times))))


def spawn(home, command, *, writes=None, seconds=0):
    """Killed so long after so many writes. If it finishes: its writes, and their pace."""
    ours, theirs = _PROCESSES.Pipe()
    process = _PROCESSES.Process(target=_child, args=(home.path, command, dict(os.environ), theirs, writes, seconds))
    process.start()
    theirs.close()
    if seconds:
        ours.recv()
        process.join(seconds)
        process.kill()
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL), f"{command} failed"
    return None if process.exitcode else ours.recv()


def state(home):
    with open_store(home, None, write=False) as store:
        return {name: Counter(map(tuple, store.engine.ask(view, write=False)[1])) for name, view in VIEWS.items()}


@contextmanager
def fresh_home(folder, graph):
    home = Home(folder / "home")
    if error := run(home, ["ingest", str(WIKI), "--graph", graph, "--workers", "1"]):
        raise error
    try:
        yield home
    finally:
        if graph != EMBEDDED:
            with closing(connect(home, graph, write=True)) as engine:
                Store(home, engine)  # refuses another home's database
                list(engine.ask("MATCH (n) WHERE n.semlink_id IS NOT NULL DETACH DELETE n", write=True)[1])
        shutil.rmtree(home.path)


def undisturbed(folder, graph):
    with fresh_home(folder, graph) as home:
        runs, before = [], state(home)
        for command in commands(folder):
            measured = spawn(home, command)
            runs.append(Undisturbed(command, before, before := state(home), *measured))
        return runs


def _versions(seen):
    """Each document with its text and its mentions."""
    return {(one, frozenset(row[3:5] for row in seen["mentions"] if row[:3] == one)) for one in seen["documents"]}


def faults(home, wanted):
    """Of a home in which the command was killed. It is run again."""
    left, before, after = state(home), wanted.before, wanted.after
    if wanted.command[0] in ("link", "relink"):  # these commit a volume at a time
        names = Counter(row[:2] for row in left["documents"].elements())
        clusters = {row[5] for row in left["mentions"]}
        checks = {
            "a document is lost": all(row[:2] in names for row in before["documents"]),
            "a document or mention is doubled": {*names.values(), *left["mentions"].values()} <= {1},
            "a document is not whole": _versions(left) <= _versions(before) | _versions(after),
            "a mention has no document or answer": all(row[0] and row[5] for row in left["mentions"]),
            "a cluster is empty": all((survivor or own) in clusters for own, _, survivor in left["clusters"]),
            "the rest changed": all(left[name] == before[name] for name in ("links", "names", "corrections")),
        }
        yield from (fault for fault, holds in checks.items() if not holds)
    elif left not in (before, after):
        yield f"half done, with other {', '.join(name for name in VIEWS if left[name] != after[name])} than at the end"
    # What has been removed cannot be named again.
    if (error := run(home, wanted.command)) and not (left == after and "remove" in wanted.command):
        yield f"it fails when run again: {error!r}"
    if differing := [name for name, rows in state(home).items() if rows != after[name]]:
        yield f"run again, it gives other {', '.join(differing)}"


def disturbed(folder, graph, runs, moment):
    """One round. For each command: when it was to be killed, whether it was, and the faults."""
    with fresh_home(folder, graph) as home:
        for wanted in runs:
            killed = not spawn(home, wanted.command, **(when := moment(wanted)))
            yield " ".join(Path(word).name for word in wanted.command[:3]), when, killed, list(faults(home, wanted))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graph", default=EMBEDDED)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    random, kills, failures = Random(options.seed), 0, 0

    def moment(wanted):
        # Counted from a write, it falls within the work however busy the machine is.
        return {"writes": random.randint(1, wanted.writes - 1), "seconds": random.uniform(1e-4, wanted.pace)}

    with TemporaryDirectory() as name:
        runs = undisturbed(folder := Path(name), options.graph)
        for _ in range(options.rounds):
            for command, when, killed, found in disturbed(folder, options.graph, runs, moment):
                kills, failures = kills + killed, failures + bool(found)
                outcome = f"killed {when['seconds']:.4f} s after write {when['writes']}" if killed else "finished first"
                print(f"{command}: {outcome}: {'; '.join(found) or 'ok'}", flush=True)
    print(f"Kills {kills}, with faults {failures}.")
    return bool(failures)


if __name__ == "__main__":
    raise SystemExit(main())

"""MAP on real tranches, in processor time: compare_solvers.py DOCUMENTS.jsonl [TRANCHES]

The documents are grounded with SEMLINK_HOME's inventory, and a tranche is two or more mentions that ties connect,
before pruning. All of them, or a seeded sample, go to semlink, to the thesis's literal program in CBC, and to clingo's
optimiser. Each time includes writing the program, and semlink's its pruning and its check.
"""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from runpy import run_path
from unittest import mock

import clingo
import numpy as np
import psutil

from semlink.arrays import members
from semlink.home import Home
from semlink.inference.network import NIL, Network, truths
from semlink.inference.problem import SCALE, compact, components
from semlink.inference.solving import solve
from semlink.linker import deciding
from semlink.linker.transient import link_in_memory
from semlink.model.variants import choose_model
from semlink.text.documents import Document, read_documents
from semlink.workers import Workers

CAP_SECONDS = 10
SCRIPTS = Path(__file__).parent


def ground(path: Path) -> list[Network]:
    """A network a volume, with the scores that semlink would round to."""
    documents, inventory = list(read_documents([path], Document)), Home(Path(os.environ["SEMLINK_HOME"])).inventory()
    with mock.patch.object(deciding, "decide_within", wraps=deciding.decide_within) as deciding_on:
        link_in_memory(inventory, documents, choose_model(None, None).light, Workers(1))
    return [
        Network(*(replace(part, scores=np.rint(part.scores * SCALE) / SCALE) for part in (network.atoms, network.ties)))
        for network in (call.args[0] for call in deciding_on.call_args_list)
    ]


def by_clingo(network: Network) -> float:
    problem = compact(network)
    labels = np.unique(np.append(problem.concepts, NIL), return_inverse=True)[1][:-1]
    lefts, rights = problem.owners[problem.lefts], problem.owners[problem.rights]
    facts = {
        "label": (problem.owners, labels, problem.scores),
        "pair": (lefts, rights, labels[problem.lefts], problem.weights),
    }
    control, costs = clingo.Control(["--opt-strategy=usc", "--warn=none"]), [0]
    control.load(str(SCRIPTS / "peers" / "optimum.lp"))
    control.add("".join(f"{name}{tuple(row)}." for name in facts for row in np.column_stack(facts[name]).tolist()))
    control.ground()
    control.solve(on_model=lambda model: costs.extend(model.cost))
    return -costs[-1] / SCALE


def capped(solver: Callable[[Network], float], networks: list[Network]) -> list[tuple[float, float | None]]:
    """For each: seconds, and the optimum if it was proven in time. A process is replaced only when it is stopped."""
    results: list[tuple[float, float | None]] = []

    def run(answers: Connection) -> None:
        for network in networks[len(results) :]:
            signal.setitimer(signal.ITIMER_PROF, CAP_SECONDS)  # nothing handles the signal, which ends the process
            started = time.process_time()
            optimum = solver(network)
            signal.setitimer(signal.ITIMER_PROF, 0)
            answers.send((time.process_time() - started, optimum))

    while len(results) < len(networks):
        received, sent = multiprocessing.Pipe(duplex=False)
        with sent:
            (process := multiprocessing.get_context("fork").Process(target=run, args=[sent])).start()
        with received, suppress(EOFError):
            while True:
                results.append(received.recv())
        process.join()
        if process.exitcode == -signal.SIGPROF:
            results.append((CAP_SECONDS, None))
        elif process.exitcode:
            sys.exit(f"{solver.__name__} failed on a tranche of {networks[len(results)].size} mentions.")
    return results


def busy() -> float:
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def main(path: str, most: str | None = None) -> None:
    networks = ground(Path(path))  # which also starts semlink's CBC
    found = [
        (number, mentions)
        for number, network in enumerate(networks)
        for mentions in members(components(network.size, network.ties.firsts, network.ties.seconds))
        if len(mentions) > 1
    ]
    chosen = Random(0).sample(found, min(int(most or len(found)), len(found)))
    ours, unproven, tranches = 0.0, 0, []
    for number in sorted({number for number, _ in chosen}):
        groups = [mentions for source, mentions in chosen if source == number]
        network = networks[number].part(kept := np.sort(np.concatenate(groups)))
        started, answer = busy(), solve(network)
        ours += busy() - started
        scores = network.atoms.scores[answer.atoms]
        np.add.at(scores, network.ties.firsts, truths(network, answer) * network.ties.scores)
        for places in map(kept.searchsorted, groups):
            tranches.append((network.part(places), scores[places].sum()))
            unproven += not answer.optimal[places].all()
    sizes = [network.size for network, _ in tranches]
    print(f"{len(sizes):,} of {len(found):,} tranches, with {sum(sizes):,} mentions, and {max(sizes):,} in the largest")
    print(f"semlink: {ours:.2f} s, {unproven} not proven optimal")
    literal_program = run_path(str(SCRIPTS.parent / "tests" / "oracles.py"))["literal_program"]
    for name, solver in (("the literal program in CBC", literal_program), ("clingo's optimiser", by_clingo)):
        solver(tranches[np.argmin(sizes)][0])  # loads its library
        seconds, optima = zip(*capped(solver, [network for network, _ in tranches]), strict=True)
        gaps = [abs(theirs - score) for theirs, (_, score) in zip(optima, tranches, strict=True) if theirs is not None]
        print(
            f"{name}: {sum(seconds):.2f} s, {sum(seconds) / ours:.1f} times semlink's; {optima.count(None)} stopped at "
            f"{CAP_SECONDS} s; of the others {sum(gap > 0.5 / SCALE for gap in gaps)} have another objective",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])

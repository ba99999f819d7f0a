"""Run a command, and report the time, processor time and peak memory of all its processes.

    measure.py [--stages] COMMAND...

A page that several of them share, as the workers do the mapped index, counts once. A stage begins with each line of
standard error that ends in "…", as semlink's do in a log.
"""

import os
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TextIO

import psutil

LOOKING_SHARE = 0.02  # of a core, which reading the memory takes from the command

Server = Callable[[], int | None] | None  # the current process id of a server whose work counts too


@dataclass
class Cost:
    seconds: float = 0
    busy: float = 0
    peak: int = 0

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.busy:.1f} s busy, {self.peak / 1e9:.2f} GB at the peak"


@dataclass
class Measurement:
    status: int = 0
    total: Cost = field(default_factory=Cost)
    stages: dict[str, Cost] = field(default_factory=lambda: defaultdict(Cost))

    def stage_lines(self) -> list[str]:
        return [f"  {name}: {cost}" for name, cost in self.stages.items() if len(self.stages) > 1]


def memory(process: psutil.Process) -> int:
    used = process.memory_full_info()
    return getattr(used, "pss", used.rss)  # only Linux knows a process's share


def busy(process: psutil.Process) -> float:
    """With the children that it has waited for."""
    return sum(process.cpu_times()[:4])


def measure(words: Sequence[object], *, log: TextIO | None, server: Server = None, **options: Any) -> Measurement:
    """Stages are told apart only if standard error goes to a log."""
    found, stage, used, lock = Measurement(), "Starting", 0, threading.Lock()
    served: dict[int, float] = {}  # the last reading of each process that has been the server

    def each(of: Callable[[psutil.Process], float]) -> dict[int, float]:
        running, readings = set(), {}
        if server and (pid := server()):
            served.setdefault(pid, 0)
            running.add(pid)
        with suppress(psutil.Error):
            running |= {process.pid for process in (command, *command.children(recursive=True))}
        for pid in running:
            with suppress(psutil.Error):
                readings[pid] = of(psutil.Process(pid))
        return readings

    def clocks() -> tuple[float, float]:
        readings = each(busy)
        served.update({pid: readings[pid] for pid in served.keys() & readings})
        return time.monotonic(), sum(os.times()[2:4]) + sum((served | readings).values())

    def begin(name: str) -> None:
        nonlocal stage
        with lock:
            now = clocks()
            for cost in (found.total, found.stages[stage]):
                cost.seconds, cost.busy = cost.seconds + now[0] - marks[-1][0], cost.busy + now[1] - marks[-1][1]
            marks.append(now)
            found.stages[stage := name].peak = max(found.stages[name].peak, used)  # it may end before the next look

    def follow() -> None:
        for line in command.stderr:
            print(line, end="", file=log, flush=True)
            if line.endswith("…\n"):
                begin(line.removesuffix("…\n"))

    command = psutil.Popen(list(map(str, words)), stderr=subprocess.PIPE if log else None, text=True, **options)
    marks = [clocks()]
    (following := threading.Thread(target=follow if log else None, daemon=True)).start()
    while True:
        looking = time.thread_time()
        with lock:
            used = int(sum(each(memory).values()))
            for cost in (found.total, found.stages[stage]):
                cost.peak = max(cost.peak, used)
        with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
            found.status = command.wait(max((time.thread_time() - looking) / LOOKING_SHARE, 0.1))
            begin(stage)
            following.join(1)
            return found


if __name__ == "__main__":
    staged = sys.argv[1] == "--stages"
    measured = measure(sys.argv[1 + staged :], log=sys.stderr if staged else None)
    print(*measured.stage_lines(), measured.total, sep="\n", file=sys.stderr)
    sys.exit(measured.status)

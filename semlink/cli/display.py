"""Progress on standard error, and tables for people. Users' text is never read as markup or as terminal codes."""

import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import progress as bars
from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Table
from rich.text import Text

from semlink.progress import Advance, Progress

_SECONDS_BETWEEN_LINES = 15
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


def console(*, messages: bool = False) -> Console:
    stream = sys.stderr if messages else sys.stdout
    return Console(file=stream, markup=False, emoji=False, highlight=False, width=None if stream.isatty() else 200)


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> Table:
    shown = Table(box=SIMPLE_HEAD, title=title, title_justify="left", title_style="bold", pad_edge=False)
    listed = list(rows)
    for place, name in enumerate(columns):
        numeric = all(isinstance(row[place], int | float) for row in listed)
        shown.add_column(Text(printable(name)), justify="right" if numeric else "left", overflow="fold")
    for row in listed:
        shown.add_row(*(Text(printable(str(cell))) for cell in row))
    return shown


class ShownProgress(Progress):
    """A bar at a terminal. In a log, a line when a stage starts and now and then after."""

    def __init__(self) -> None:
        self._console = console(messages=True)

    @contextmanager
    def stage(self, name: str, total: int | None = None) -> Iterator[Advance]:
        if sys.stderr.isatty():
            columns = (bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.TaskProgressColumn())
            with bars.Progress(*columns, bars.TimeElapsedColumn(), console=self._console, transient=True) as bar:
                task = bar.add_task(name, total=total)
                yield lambda amount: bar.advance(task, amount)
            return
        done, shown = 0, time.monotonic()

        def advance(amount: int) -> None:
            nonlocal done, shown
            done += amount
            if time.monotonic() - shown > _SECONDS_BETWEEN_LINES:
                shown = time.monotonic()
                self.note(f"{name}: {done / total:.0%}" if total else f"{name}: {done:,}")

        self.note(f"{name}…")
        yield advance

    def note(self, message: str) -> None:
        self._console.print(printable(message), soft_wrap=True)

"""How long work tells its caller what it is doing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[int], None]


class Progress:
    """Shows nothing. The command line passes a subclass that does."""

    @contextmanager
    def stage(self, name: str, total: int | None = None) -> Iterator[Advance]:
        yield lambda amount: None

    def note(self, message: str) -> None:
        """Something that the user should know, and that does not stop the work."""


SILENT = Progress()

"""The analysers that parse, behind one interface."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module

from semlink.arrays import batches
from semlink.errors import InputError, ModelError
from semlink.progress import SILENT, Progress
from semlink.text import spacy_models, stanza_models
from semlink.text.documents import Document, ParsedDocument
from semlink.text.pieces import pieces
from semlink.text.syntax import Syntax
from semlink.text.trees import columns, joined
from semlink.workers import Workers

BATCH_CHARACTERS = 100_000  # what a worker is sent at once: some seconds of parsing
_CALL_CHARACTERS = 10_000  # what a pipeline holds at once
_OVERHEAD_CHARACTERS = 20  # what a text costs however short it is


@dataclass(frozen=True)
class Parser:
    """Names a pipeline, which each process loads when it first parses."""

    library: str  # spacy or stanza
    model: str  # a package or an absolute folder
    language: str

    def parse(self, texts: list[str]) -> list[Syntax]:
        # Texts never share a call: a network's rounding, and so its parse, depends on what else is in its batch.
        return [joined(self._parts(text)) for text in texts]

    def _parts(self, text: str) -> Iterator[Syntax]:
        sized = ((piece, len(piece.text) + _OVERHEAD_CHARACTERS) for piece in pieces(text))
        for batch in batches(sized, _CALL_CHARACTERS):
            texts = [piece.text for piece in batch]
            if self.library == "spacy":
                parses = spacy_models.parse(self.model, texts)
            else:
                parses = stanza_models.parse(self.model, self.language, texts)
            yield joined(piece.restore(columns(parse)) for piece, parse in zip(batch, parses, strict=True))


def choose_parser(nlp: str, language: str, progress: Progress = SILENT) -> Parser | None:
    """Checks what `--nlp` names, and fetches what it needs, before any worker starts. None for `light`."""
    if nlp == "light":
        return None
    library, _, model = nlp.partition(":")
    if nlp != "stanza" and not (library in ("spacy", "stanza") and model):
        raise InputError(f'"{nlp}" is no analyser. Choose light, spacy:MODEL, stanza or stanza:FOLDER.')
    try:
        import_module(library)
    except ImportError as error:
        raise ModelError(f"--nlp {nlp} needs an extra ({error}). Run: pip install 'semlink[{library}]'") from error
    if library == "spacy":
        return Parser(library, spacy_models.prepare(model, language), language)
    return Parser(library, stanza_models.prepare(model, language, progress), language)


def parsed(documents: Iterable[Document], parser: Parser | None, pool: Workers) -> Iterator[Document]:
    """The documents in order, each with its syntax. One that came with a syntax keeps it."""
    if parser is None:
        yield from documents
        return
    waiting: deque[list[Document]] = deque()

    def texts() -> Iterator[list[str]]:
        for batch in batches(((one, len(one.text) + _OVERHEAD_CHARACTERS) for one in documents), BATCH_CHARACTERS):
            waiting.append(batch)
            yield [one.text for one in batch if not isinstance(one, ParsedDocument)]

    for found in map(iter, pool.map(parser.parse, texts())):
        for one in waiting.popleft():
            yield (
                one
                if isinstance(one, ParsedDocument)
                else ParsedDocument.model_validate(dict(one) | {"syntax": next(found)})
            )

"""Stanza's pipelines as parsers. Only `prepare` may use the network."""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from semlink.errors import ModelError
from semlink.progress import Progress
from semlink.text.trees import Parse, Word, is_name

_NEEDED = ("tokenize", "pos", "lemma", "depparse")
_WANTED = (*_NEEDED, "mwt", "ner")


def prepare(folder: str, language: str, progress: Progress) -> str:
    """The folder that holds the models: the one given, or else Stanza's own, which is filled if need be."""
    from stanza.resources.common import DEFAULT_MODEL_DIR

    path = Path(folder or DEFAULT_MODEL_DIR).expanduser().resolve()
    # Stanza leaves a failed download in place, so its own folder is checked by content.
    if lack := _lack(path, language, verify=not folder):
        if folder:
            raise ModelError(
                f'{folder} lacks Stanza\'s models for "{language}": {lack}. '
                f"Run: python -c \"import stanza; stanza.download('{language}', model_dir='{folder}')\""
            )
        progress.note(f'Downloading Stanza\'s models for "{language}" into {path}. This happens once.')
        _download(path, language)
    return str(path)


def parse(folder: str, language: str, texts: list[str]) -> Iterator[Parse]:
    for document in _load(folder, language).bulk_process(texts):
        names = [(name.start_char, name.end_char) for name in document.ents if is_name(name.type)]
        yield Parse([_words(sentence) for sentence in document.sentences], names)


def _words(sentence: Any) -> list[Word]:
    words = [
        Word(token.start_char, token.end_char, word.lemma or word.text, word.upos, word.deprel)
        for token in sentence.tokens
        for word in token.words
    ]
    for word, found in zip(words, sentence.words, strict=True):
        word.attach(words[found.head - 1] if found.head else None)
    return words


@cache
def _load(folder: str, language: str) -> Any:
    import stanza
    import torch

    torch.set_num_threads(1)  # there is a worker a core
    try:
        _, _, processors = _catalogue(Path(folder), language)
        return stanza.Pipeline(
            language, folder, processors=processors, download_method=None, use_gpu=False, logging_level="ERROR"
        )
    except Exception as error:  # a damaged file fails in many ways
        raise ModelError(
            f"Stanza cannot load its models in {folder} ({_cause(error)}). Download them again."
        ) from error


def _catalogue(folder: Path, language: str) -> tuple[Any, str, list[str]]:
    """Stanza's list of models, its code for the language, and the processors to run."""
    from stanza.resources.common import load_resources_json

    resources = load_resources_json(str(folder))
    code = resources.get(language, {}).get("alias", language)
    offered = resources.get(code, {}).get("packages", {}).get("default", {})
    if any(processor not in offered for processor in _NEEDED):
        raise LookupError(f'its resources.json lists no parser for "{language}"')
    return resources, code, [processor for processor in _WANTED if processor in offered]


def _models(resources: Any, code: str, processors: list[str]) -> list[list[str]]:
    """The kind and name of each file that the processors read."""
    from stanza.pipeline.core import filter_variants
    from stanza.resources.common import add_dependencies, flatten_processor_list, maintain_processor_list

    chosen = maintain_processor_list(resources, code, None, dict.fromkeys(processors, "default"), maybe_add_mwt=False)
    return sorted(flatten_processor_list(filter_variants(add_dependencies(resources, code, chosen))))


def _lack(folder: Path, language: str, *, verify: bool) -> str | None:
    try:
        resources, code, processors = _catalogue(folder, language)
    except (OSError, ValueError):
        return "it has no readable resources.json"
    except LookupError as error:
        return str(error)
    for kind, name in _models(resources, code, processors):
        path = folder / code / kind / f"{name}.pt"
        if not path.is_file() or (verify and _digest(path) not in resources[code][kind][name].values()):
            return f"{path.relative_to(folder)} is missing"
    return None


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()


def _download(folder: Path, language: str) -> None:
    """Stanza draws a bar for each file on standard error."""
    from stanza.resources.common import download_models, download_resources_json

    try:
        download_resources_json(str(folder))
        resources, code, processors = _catalogue(folder, language)
        download_models(_models(resources, code, processors), resources, code, str(folder), log_info=False)
    except LookupError as error:
        raise ModelError(f'Stanza publishes no parser for the language "{language}". Use --nlp light.') from error
    except Exception as error:  # two HTTP libraries, the disk and the checksums
        raise ModelError(
            f"Stanza's models could not be downloaded ({_cause(error)}). "
            "Try again, or copy them from another machine and give --nlp stanza:FOLDER."
        ) from error


def _cause(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__

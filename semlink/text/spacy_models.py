"""spaCy's trained pipelines as parsers."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from semlink.errors import ModelError
from semlink.text import clearnlp, tiger
from semlink.text.trees import Parse, Word, is_name

Conversion = Callable[[Sequence[Word]], None]

_UNUSED = ("senter", "textcat", "textcat_multilabel", "spancat", "span_finder", "entity_linker")
_UNIVERSAL = frozenset(
    """ROOT acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated expl
    fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root vocative
    xcomp""".split()  # noqa: SIM905
)
_SCHEMES: tuple[tuple[frozenset[str], Conversion], ...] = (
    (_UNIVERSAL, lambda sentence: None),
    (clearnlp.LABELS, clearnlp.convert),
    (tiger.LABELS, tiger.convert),
)
_CODES = {"no": "nb"}  # Wikipedia's, where spaCy has another


def code_of(language: str) -> str:
    return _CODES.get(language, language.partition("-")[0])


def prepare(model: str, language: str) -> str:
    """Check the model, and give the name that any process can load it by."""
    import spacy

    if not spacy.util.is_package(model):
        folder = Path(model).expanduser()
        if not folder.is_dir() and model.isidentifier():
            raise ModelError(f"spaCy's model {model} is not installed. Run: python -m spacy download {model}")
        if not (folder / "config.cfg").is_file():
            raise ModelError(f"{model} is no spaCy model. Name a package, or the folder that holds its config.cfg.")
        model = str(folder.resolve())
    found = load(model)[0].lang
    if found != code_of(language):
        raise ModelError(
            f'spaCy\'s model {model} is for the language "{found}", and the inventory is in "{language}". '
            "Choose a model of that language, or --nlp light."
        )
    return model


def parse(model: str, texts: list[str]) -> Iterator[Parse]:
    pipeline, convert = load(model)
    return (parse_of(document, convert) for document in pipeline.pipe(texts))


def parse_of(document: Any, convert: Conversion) -> Parse:
    sentences = sentences_of(document)
    for sentence in sentences:
        convert(sentence)
    return Parse(sentences, [(name.start_char, name.end_char) for name in document.ents if is_name(name.label_)])


def sentences_of(document: Any) -> list[list[Word]]:
    """In the model's own scheme. A token of white space is no word, and its head takes its dependents."""
    words = [
        Word(
            token.idx,
            token.idx + len(token),
            token.text if token.is_punct else token.lemma_ or token.text,
            token.pos_ or "X",
            token.dep_,
            token.tag_,
            token.ent_type_,
        )
        for token in document
    ]
    for word, token in zip(words, document, strict=True):
        if token.head.i != token.i:
            word.attach(words[token.head.i])
    for blank in (words[token.i] for token in document if token.is_space):
        for dependent in list(blank.dependents):
            dependent.attach(blank.head)
        blank.attach(None)
    sentences = ([words[token.i] for token in sentence if not token.is_space] for sentence in document.sents)
    return list(filter(None, sentences))


@cache
def load(model: str) -> tuple[Any, Conversion]:
    import spacy

    try:
        pipeline = spacy.load(model, exclude=_UNUSED)
    except Exception as error:  # each component fails in its own way
        cause = " ".join(str(error).split())
        raise ModelError(f"spaCy cannot load {model} ({cause}). Install the model again.") from error
    return pipeline, conversion_of(pipeline, model)


def conversion_of(pipeline: Any, model: str) -> Conversion:
    """From the scheme of the pipeline's parser to UD."""
    parsers = [name for name in pipeline.pipe_names if pipeline.get_pipe_meta(name).factory.endswith("parser")]
    if not parsers:
        raise ModelError(f"spaCy's model {model} has no dependency parser. Choose one that has, or --nlp light.")
    labels = {label.partition(":")[0] for label in pipeline.get_pipe(parsers[0]).labels}
    known, convert = min(_SCHEMES, key=lambda scheme: len(labels - scheme[0]))
    if unknown := sorted(labels - known):
        raise ModelError(
            f"spaCy's model {model} has dependency labels of an unknown scheme, such as {', '.join(unknown[:3])}. "
            "Choose a model trained on Universal Dependencies, or --nlp stanza."
        )
    return convert

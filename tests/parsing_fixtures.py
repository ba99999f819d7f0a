"""Real parsers for tests. A missing one skips the test, or fails it if SEMLINK_TEST_PARSERS is set."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from semlink.arrays import MISSING
from semlink.text.parsers import choose_parser
from semlink.text.trees import Parse, Word, columns


def require(*packages):
    if missing := [name for name in packages if find_spec(name) is None]:
        (pytest.fail if os.environ.get("SEMLINK_TEST_PARSERS") else pytest.skip)(f"not installed: {', '.join(missing)}")


def arcs(text, syntax):
    """Each word but punctuation as `word/relation/head`."""
    words = [text[start:end] for start, end in zip(syntax.starts, syntax.ends, strict=True)]
    return [
        f"{word}/{relation}/{words[head] if head != MISSING else ''}"
        for word, relation, head in zip(words, syntax.relations, syntax.heads, strict=True)
        if relation != "punct"
    ]


def tree(described):
    """A sentence from `form/tag/head/relation` a word. The tag may go on `:fine tag`, and the form `:lemma`."""
    rows = [word.split("/") for word in described.split()]
    text, words = "", []
    for form, tags, _, relation in rows:
        (form, _, lemma), (tag, _, fine_tag) = form.partition(":"), tags.partition(":")
        words.append(Word(len(text), len(text) + len(form), lemma or form, tag, relation, fine_tag))
        text += f"{form} "
    for word, (_, _, head, _) in zip(words, rows, strict=True):
        word.attach(words[int(head) - 1] if head != "0" else None)
    return text, words


def converted(convert, text, words):
    convert(words)
    return " ".join(arcs(text, columns(Parse([words], []))))


def cells(syntax):
    """For comparing two."""
    return {name: np.asarray(column).tolist() for name, column in vars(syntax).items()}


@pytest.fixture(scope="session")
def spacy_parser():
    require("spacy", "en_core_web_sm")
    return choose_parser("spacy:en_core_web_sm", "en")


@pytest.fixture(scope="session")
def stanza_folder(tmp_path_factory):
    """For `--nlp stanza:FOLDER`: English models that know the sentences of tiny_stanza.py, and little else."""
    require("stanza")
    folder = tmp_path_factory.mktemp("stanza")
    # The trainers set global seeds and threads.
    command = [sys.executable, Path(__file__).with_name("tiny_stanza.py"), folder]
    done = subprocess.run(command, cwd=tmp_path_factory.mktemp("training"), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-3000:]
    return folder


@pytest.fixture(scope="session")
def stanza_parser(stanza_folder):
    return choose_parser(f"stanza:{stanza_folder}", "en")


@pytest.fixture(params=["spacy", "stanza"])
def parser(request):
    return request.getfixturevalue(f"{request.param}_parser")

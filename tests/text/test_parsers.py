import sys
from itertools import count, islice

import numpy as np
import pytest
from parsing_fixtures import arcs, cells

from semlink.arrays import MISSING
from semlink.errors import InputError, ModelError
from semlink.text import parsers
from semlink.text.documents import Document, ParsedDocument
from semlink.text.parsers import choose_parser, parsed
from semlink.text.pieces import MAX_PIECE_CHARACTERS
from semlink.text.trees import joined
from semlink.workers import Workers

TEXTS = ["Oslo is cold.", "", "Ada Berg visited Oslo on Monday. The band played in Bergen.", "Anna's boat left Oslo."]


def test_light_parses_nothing():
    documents = [Document(text="Oslo")]
    assert list(parsed(documents, choose_parser("light", "en"), Workers(1))) == documents


@pytest.mark.parametrize("name", ["", "spacy", "spacy:", "stanza:", "light:en", "udpipe"])
def test_an_unknown_analyser_is_refused(name):
    with pytest.raises(InputError, match="Choose light, spacy:MODEL, stanza or stanza:FOLDER"):
        choose_parser(name, "en")


@pytest.mark.parametrize("library", ["spacy", "stanza"])
def test_a_missing_extra_names_its_install_command(library, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ModelError, match=rf"pip install 'semlink\[{library}\]'$"):
        choose_parser(f"{library}:model", "en")


def test_offsets_are_code_points_of_the_text_as_given(parser):
    text = "\ufeff🙂\r\n\r\n  Ada \t Berg visited\r\noslo.\r\n\r\nAda Berg\xa0visited Oslo on Monday.\r\n"
    [syntax] = parser.parse([text])
    words = [text[start:end] for start, end in zip(syntax.starts, syntax.ends, strict=True)]
    assert words[:3] + words[-3:] == ["🙂", "Ada", "Berg", "on", "Monday", "."]
    assert "".join(words) == "".join(text[1:].split())
    assert arcs(text, syntax)[-6:-2] == ["Ada/nsubj/visited", "Berg/flat/Ada", "visited/root/", "Oslo/obj/visited"]
    assert [text[start:end] for start, end in syntax.entities][-2:] == ["Ada Berg", "Oslo"]


def test_blank_text_has_no_words(parser):
    assert [(len(one), one.entities.shape) for one in parser.parse(["", " \r\n\t"])] == [(0, (0, 2))] * 2


def test_a_text_without_full_stops_gives_trees_of_bounded_size(parser):
    [syntax] = parser.parse(["Oslo " * 2500])
    assert syntax.ends[-1] == 5 * 2500 - 1
    assert np.bincount(syntax.sentences).max() <= MAX_PIECE_CHARACTERS // 5
    assert syntax.sentences[syntax.heads == MISSING].tolist() == list(range(syntax.sentences[-1] + 1))
    assert (syntax.sentences[syntax.heads] == syntax.sentences)[syntax.heads != MISSING].all()


def test_batches_and_workers_change_nothing(parser, monkeypatch):
    monkeypatch.setattr(parsers, "BATCH_CHARACTERS", 50)
    documents = [Document(id=number, text=text) for number, text in enumerate(TEXTS)]
    documents[0].mentions = Document(text=TEXTS[0], mentions=[{"start": 0, "end": 4}]).mentions
    ready = ParsedDocument(id="ready", text="Oslo", syntax=joined([]))
    with Workers(2) as pool:
        first, kept, *rest = parsed([documents[0], ready, *documents[1:]], parser, pool)
    assert kept is ready
    assert [one.model_dump(exclude={"syntax"}) for one in (first, *rest)] == [one.model_dump() for one in documents]
    assert [cells(one.syntax) for one in (first, *rest)] == [cells(*parser.parse([text])) for text in TEXTS]


def test_documents_stream(spacy_parser, monkeypatch):
    monkeypatch.setattr(parsers, "BATCH_CHARACTERS", 50)
    endless = (Document(id=number, text="Oslo is cold.") for number in count())
    assert [one.id for one in islice(parsed(endless, spacy_parser, Workers(1)), 5)] == [0, 1, 2, 3, 4]

import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semlink.text.tokens import phrase_keys, span_keys, tokenise


def words(text):
    tokens = tokenise(text)
    return [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]


def test_tokens():
    assert words("🙂 Anna's U.S. boat\r\n2 500 北京") == [
        "🙂",
        "Anna",
        "'",
        "s",
        "U",
        ".",
        "S",
        ".",
        "boat",
        "2",
        "500",
        "北",
        "京",
    ]
    assert words("cafe\u0301 in\u00adside") == ["cafe\u0301", "in\u00adside"]


@pytest.mark.parametrize(
    "same",
    [("Oslo", "OSLO"), ("Café", unicodedata.normalize("NFD", "café")), ("O’Neil – x", "o'neil-x"), ("a\n b", "a b")],
)
def test_keys_ignore_how_a_name_is_typed(same):
    assert len(set(phrase_keys(same))) == 1


def test_keys_tell_names_apart():
    names = ["ab", "ba", "a b", "b a", "C", "C++", "a a", "a", "a a a", "abc d", "ab cd"]
    assert len(set(phrase_keys(names))) == len(names)


def test_keys_are_part_of_the_stored_format():
    assert phrase_keys(["Oslo", "New York", ""]).tolist() == [1355043311265030879, -8569430769757838589, 0]


@given(st.text(max_size=60))
def test_a_phrase_has_one_key_alone_and_inside_any_text(text):
    tokens = tokenise(text)
    assert (tokens.starts < tokens.ends).all()
    assert (tokens.ends[:-1] <= tokens.starts[1:]).all()
    firsts, lasts = np.triu_indices(len(tokens) + 1, 1)
    phrases = [text[tokens.starts[first] : tokens.ends[last - 1]] for first, last in zip(firsts, lasts, strict=True)]
    assert (span_keys(tokens.keys, firsts, lasts) == phrase_keys(phrases)).all()

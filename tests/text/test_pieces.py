import pytest
from hypothesis import given
from hypothesis import strategies as st

from semlink.text.pieces import MAX_PIECE_CHARACTERS, pieces

LONG_LINE = "The ferry that leaves the harbour at seven was named after Ada"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" \r\n\t\ufeff", []),
        ("\ufeffOslo \t is\xa0cold. ", ["Oslo is cold."]),
        ("Harbours\r\nOslo has one.", ["Harbours", "Oslo has one."]),
        ("Oslo has\r\na harbour.", ["Oslo has a harbour."]),
        (f"{LONG_LINE}\nBerg.", [f"{LONG_LINE} Berg."]),
        (f"{LONG_LINE}\r\n \r\nand so on", [LONG_LINE, "and so on"]),
    ],
    ids=["blank", "spaces", "heading", "short lines", "wrapped", "paragraphs"],
)
def test_a_piece_is_a_paragraph_with_single_spaces(text, expected):
    assert [piece.text for piece in pieces(text)] == expected


@pytest.mark.parametrize(
    ("unit", "ending"),
    [
        ("We met Dr. Berg in Bergen. ", "Bergen."),
        ("It is so. ", "so."),
        ("word ", "word"),
        ("北京很大。", "。"),
        ("x", "x"),
    ],
)
def test_a_long_paragraph_is_cut_at_the_best_place(unit, ending):
    texts = [piece.text for piece in pieces(unit * 3000)]
    assert all(text.endswith(ending) and len(text) <= MAX_PIECE_CHARACTERS for text in texts)
    assert min(map(len, texts[:-1])) > MAX_PIECE_CHARACTERS - 2 * len(unit)


@given(st.lists(st.sampled_from(["a", "B", "🙂", ". ", " ", "\r\n", "\n\n", "\t", "long" * 200])).map("".join))
def test_every_visible_character_is_in_one_piece_with_its_offset(text):
    found = [
        (at, one) for piece in pieces(text) for at, one in zip(piece.offsets, piece.text, strict=True) if one != " "
    ]
    assert found == [(at, one) for at, one in enumerate(text) if not one.isspace()]

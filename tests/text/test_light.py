import pytest

from semlink.languages import language
from semlink.text.light import analyse
from semlink.text.tokens import phrase_keys


@pytest.mark.parametrize(
    ("text", "openers"),
    [
        ('It rained. "Go!" She went.', ["It", '"', "She"]),
        ("Dr. J. A. Berg paid 3.50 in the U.S. The end.", ["Dr", "The"]),
        ("A heading\nText follows", ["A", "Text"]),
        ("This line was wrapped by a mail program, in the middle of Ada\r\nBerg's name.\r\n\r\nNext", ["This", "Next"]),
        ("no capitals. still two", ["no", "still"]),
        ("好。很好", ["好", "很"]),
        (" ", []),
    ],
)
def test_sentences(text, openers):
    analysis = analyse(text, language("en"))
    numbers = analysis.sentences.tolist()
    assert [analysis.words[numbers.index(number)] for number in sorted(set(numbers))] == openers


def test_lemmas_and_content_words():
    analysis = analyse("The Rivers, of course", language("en"))
    assert analysis.lemmas[1] == phrase_keys(["river"])[0]
    assert analysis.content.tolist() == [False, True, False, False, True]


def test_a_language_without_a_description_is_its_own_lemmas():
    analysis = analyse("Latgolys upis", language("ltg"))
    assert (analysis.lemmas == analysis.tokens.keys).all()

from parsing_fixtures import converted, tree

from semlink.arrays import MISSING
from semlink.text.trees import Parse, columns, coordinate, joined


def test_conjuncts_hang_on_the_first():
    chain = tree("a/X/0/root or/X/1/cc b/X/1/conj and/X/3/cc c/X/3/conj d/X/5/conj")
    assert converted(coordinate, *chain) == "a/root/ or/cc/b b/conj/a and/cc/c c/conj/a d/conj/a"


def test_joined_parts_count_words_and_sentences_on():
    part = columns(Parse([tree("a/X/2/dep b/X/0/root")[1]], [(0, 1)]))
    whole = joined([part, joined([]), part])
    assert whole.heads.tolist() == [1, MISSING, 3, MISSING]
    assert whole.sentences.tolist() == [0, 0, 1, 1]
    assert whole.entities.shape == (2, 2)

import pytest
from parsing_fixtures import converted, tree

from semlink.text.clearnlp import convert

CASES = {
    "passive": (
        "Eva/PROPN/3/poss 's/PART/1/case boat/NOUN/5/nsubjpass was:be/AUX/5/auxpass sold/VERB/0/ROOT by/ADP/5/agent "
        "Bo/PROPN/6/pobj",
        "Eva/nmod:poss/boat 's/case/Eva boat/nsubj:pass/sold was/aux:pass/sold sold/root/ by/case/Bo Bo/obl:agent/sold",
    ),
    "datives": (
        "give/VERB/0/ROOT her/PRON/1/dative tea/NOUN/1/dobj for/ADP/1/dative Bo/PROPN/4/pobj",
        "give/root/ her/iobj/give tea/obj/give for/case/Bo Bo/obl/give",
    ),
    "copula": (
        "Bo/PROPN/2/nsubj is:be/AUX/0/ROOT mayor/NOUN/2/attr of/ADP/3/prep Oslo/PROPN/4/pobj in/ADP/2/prep "
        "May/PROPN/6/pobj",
        "Bo/nsubj/mayor is/cop/mayor mayor/root/ of/case/Oslo Oslo/nmod/mayor in/case/May May/obl/mayor",
    ),
    "place as predicate": (
        "ships/NOUN/0/ROOT that/PRON/3/nsubj are:be/AUX/1/relcl in/ADP/3/prep port/NOUN/4/pobj",
        "ships/root/ that/nsubj/port are/cop/port in/case/port port/acl:relcl/ships",
    ),
    "existence": (
        "there/PRON/2/expl is:be/VERB/0/ROOT ice/NOUN/2/attr",
        "there/expl/is is/root/ ice/nsubj/is",
    ),
    "two prepositions": (
        "ran/VERB/0/ROOT out/ADP/1/prep of/ADP/2/prep town/NOUN/3/pobj because/SCONJ/1/prep of/ADP/5/pcomp "
        "rain/NOUN/5/pobj",
        "ran/root/ out/case/town of/case/town town/obl/ran because/case/rain of/fixed/because rain/obl/ran",
    ),
    "clauses": (
        "tried/VERB/0/ROOT to/PART:TO/3/aux win/VERB/1/xcomp by/ADP/3/prep rowing/VERB/4/pcomp",
        "tried/root/ to/mark/win win/xcomp/tried by/mark/rowing rowing/advcl/win",
    ),
    "joined phrases": (
        "lives/VERB/0/ROOT in/ADP/1/prep Oslo/PROPN/2/pobj and/CCONJ/2/cc at/ADP/2/conj sea/NOUN/5/pobj",
        "lives/root/ in/case/Oslo Oslo/obl/lives and/cc/sea at/case/sea sea/conj/Oslo",
    ),
}


@pytest.mark.parametrize(("given", "expected"), CASES.values(), ids=CASES)
def test_a_tree_becomes_universal(given, expected):
    assert converted(convert, *tree(given)) == expected


@pytest.mark.parametrize(
    ("entity", "expected"),
    [("PERSON", "Ada/root/ Lind/flat/Ada Berg/flat/Ada"), ("ORG", "Ada/compound/Lind Lind/compound/Berg Berg/root/")],
)
def test_only_a_person_is_headed_by_the_first_name(entity, expected):
    text, words = tree("Ada/PROPN/2/compound Lind/PROPN/3/compound Berg/PROPN/0/ROOT")
    for word in words:
        word.entity = entity
    assert converted(convert, text, words) == expected

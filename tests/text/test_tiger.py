import pytest
from parsing_fixtures import converted, tree

from semlink.text.tiger import convert

CASES = {
    "passive": (
        "Evas/PROPN/2/ag Boot/NOUN/3/sb ist:sein/AUX:VAFIN/0/ROOT von/ADP/6/sbp Bo/PROPN/4/nk gebaut/VERB:VVPP/7/oc "
        "worden:werden/AUX:VAPP/3/oc",
        "Evas/nmod:poss/Boot Boot/nsubj:pass/gebaut ist/aux/gebaut von/case/Bo Bo/obl:agent/gebaut gebaut/root/ "
        "worden/aux:pass/gebaut",
    ),
    "future": (
        "sie/PRON/2/sb wird:werden/AUX:VAFIN/0/ROOT ihm/PRON/5/da Tee/NOUN/5/oa geben/VERB:VVINF/2/oc",
        "sie/nsubj/geben wird/aux/geben ihm/iobj/geben Tee/obj/geben geben/root/",
    ),
    "phrases": (
        "wohnt/VERB/0/ROOT in/ADP/1/mo der/DET/2/nk alten/ADJ/2/nk Stadt/NOUN/2/nk am/ADP/2/mnr Meer/NOUN/6/nk",
        "wohnt/root/ in/case/Stadt der/det/Stadt alten/amod/Stadt Stadt/obl/wohnt am/case/Meer Meer/nmod/Stadt",
    ),
    "copula and name": (
        "Ada/PROPN/2/pnc Berg/PROPN/0/ROOT die/PRON/5/sb Ärztin/NOUN/5/pd ist:sein/AUX:VAFIN/2/rc",
        "Ada/root/ Berg/flat/Ada die/nsubj/Ärztin Ärztin/acl:relcl/Ada ist/cop/Ärztin",
    ),
    "conjuncts": (
        "Bonn/PROPN/0/ROOT Kiel/PROPN/1/cj und/CCONJ/2/cd Ulm/PROPN/3/cj",
        "Bonn/root/ Kiel/conj/Bonn und/cc/Ulm Ulm/conj/Bonn",
    ),
}


@pytest.mark.parametrize(("given", "expected"), CASES.values(), ids=CASES)
def test_a_tree_becomes_universal(given, expected):
    assert converted(convert, *tree(given)) == expected

from random import Random

from helpers import gold

from semlink.inventory.index import open_index
from semlink.learning import recurrences
from semlink.learning.grounding import Grounder
from semlink.learning.hiding import hidden, with_several_names
from semlink.model.formulas import FORMULAS
from semlink.model.variants import TRAINED
from semlink.progress import SILENT
from semlink.workers import Workers


def test_a_concept_with_several_names_is_hidden_and_its_variants_are_paired(embedded):
    inventory = embedded.inventory()
    documents = [
        gold("The [Anselm Marine Institute] of [Skarvia].", "Anselm Marine Institute", "Skarvia", id=1),
        gold("The [AMI] of [Skarvia].", "Anselm Marine Institute", "Skarvia", id=2),
    ]
    index, grounder = open_index(inventory), Grounder(inventory, TRAINED["joint"], None, {}, Workers(1), SILENT)
    titles = with_several_names(index, documents)
    assert titles == {"Anselm Marine Institute"}
    relabelled, articles = hidden(index, documents, {}, titles)
    assert [one.entity for one in relabelled[0].mentions] == [("cluster", *titles), ("concept", "Skarvia")]
    atoms = (
        Grounder(inventory, TRAINED["dis-nils"], None, articles, Workers(1), SILENT)
        .example(relabelled, "")
        .network.atoms
    )
    assert index.concepts["id"][index.titled([*titles])[0]] not in atoms.concepts

    values, same = recurrences.judged_pairs(grounder, [(one, {}) for one in documents], Random(0))
    assert (same.tolist(), values[:, FORMULAS["cross_document"].terms.index("acronym")].tolist()) == ([True], [1])


def test_shared_words_come_to_speak_for_one_thing(embedded, monkeypatch):
    monkeypatch.setattr(recurrences, "FEWEST_PAIRS", 5)
    trades = ["bakes rye bread and almond cakes", "sails yachts through gales"]
    documents = [
        (gold(f"[Velm{name * 3}] {trades[trade]}.", f"{name}{trade}", id=f"{name}{trade}{copy}"), {})
        for name in "abcd"
        for trade in range(2)
        for copy in range(2)
    ]
    grounder = Grounder(embedded.inventory(), TRAINED["joint"], None, {}, Workers(1), SILENT)
    weights = recurrences.learn_recurrences(grounder, documents, Random(0))
    assert weights["context_overlap"] > 0 > weights["bias"]
    assert recurrences.learn_recurrences(grounder, documents[:4], Random(0)) is None

from random import Random

import numpy as np
import pytest
from helpers import document, link

from semlink.demo import WIKI
from semlink.evaluation.gold import GoldDocument
from semlink.inventory.build import Sources
from semlink.learning.copies import without_copies
from semlink.learning.namesakes import renamed, with_namesakes
from semlink.learning.repeats import label_repeats
from semlink.learning.training import train
from semlink.linker import linking
from semlink.linker.ingesting import ingest


def gold(marked, *labels, id="a"):
    """A label in lower case is a NIL's cluster."""
    plain = document(marked, id).model_dump()
    for mention, label in zip(plain["mentions"], labels, strict=True):
        mention |= {"concept": None, "cluster": label} if label.islower() else {"concept": label}
    return GoldDocument.model_validate(plain)


def labels(labelled):
    return [(labelled.text[one.start : one.end], one.concept, one.cluster) for one in labelled.mentions]


@pytest.fixture
def inventory(home):
    ingest(home, Sources([WIKI]))
    return home.inventory()


def test_the_perceptron_learns_what_the_labels_say(home, inventory):
    """These labels prefer the rarer Kestrel and call a surname NIL, which the starting weights do not."""
    documents = [
        gold(
            f"On day {day} we saw [Kestrel] and [Tolvik] in [Skarvia].", "Kestrel (band)", f"t{day}", "Skarvia", id=day
        )
        for day in range(20)
    ]
    text = "Then we saw [Kestrel] and [Tolvik] in [Skarvia]."
    assert [one.concept for one in link(home, text, variant="prior")[0]] == [
        "Kestrel (ferry)",
        "Jonas Tolvik",
        "Skarvia",
    ]
    model = train(inventory, documents, epochs=20)
    with linking.link(home, [document(text)], model) as run:
        assert [one.concept for one in next(run.documents).mentions] == ["Kestrel (band)", None, "Skarvia"]
    assert train(inventory, documents, epochs=20) == model
    assert np.all(model.vector("same_lemma") >= 0)


def test_repeats_surnames_and_acronyms_get_labels_unless_ambiguous(inventory):
    text = "[Ada Velm] and [Tom Fry] of [Sea Rescue Club] met Ola Fry at the SRC. Later Velm, Fry and Tom Fry left."
    [(labelled, names)] = label_repeats(inventory, [gold(text, "ada", "Tom Fry", "club")])
    assert labels(labelled)[3:] == [("SRC", None, "club"), ("Velm", None, "ada"), ("Tom Fry", "Tom Fry", None)]
    assert names[("cluster", "ada")] == ("Ada Velm", True)


def test_renaming_moves_offsets_and_spares_other_entities():
    before = gold("[Ada Velm] of [Lake Velm]. Velm met [Velmor].", "Ada Velm", "Lake Velm", "velmor")
    after = renamed(before, {("concept", "Ada Velm"): {"Ada Velm": "Tomas Fry", "Velm": "Fry"}})
    assert after.text == "Tomas Fry of Lake Velm. Fry met Velmor."
    assert labels(after) == [
        ("Tomas Fry", None, "Ada Velm"),
        ("Lake Velm", "Lake Velm", None),
        ("Velmor", None, "velmor"),
    ]


def test_namesakes_share_a_name_and_keep_their_clusters():
    people = [("Ada Velm", "ada")] * 3 + [("Tom Fry", "tom"), ("Ola Nord", "ola")]
    named = [(gold(f"[{name}] left.", cluster), {("cluster", cluster): (name, True)}) for name, cluster in people]
    *_, (tom,), (ola,) = map(labels, with_namesakes(named, Random(0)))
    assert (tom[0], tom[2], ola[2]) == (ola[0], "tom", "ola")


def test_a_revision_of_an_earlier_document_is_dropped():
    sentences = [f"Sentence number {number} tells of something long enough" for number in range(8)]
    documents = [
        GoldDocument(id=at, text=". ".join(some))
        for at, some in enumerate((sentences[:4], sentences[1:5], sentences[5:]))
    ]
    assert [one.id for one in without_copies(documents)] == [0, 2]

import pytest
from helpers import DEMO_TEXTS, link

from semlink.languages import language
from semlink.linker import corpus
from semlink.linker.name_variants import Name, Variant, variants
from semlink.mentions.forms import forms_of


def name(text, person):
    form = forms_of(text, language("en"), name=True)
    letters = {form.acronym or form.initials} - {""}
    return Name.of(form.lemma.upper(), text, form.head, letters, person and form.words > 1, bool(form.acronym))


@pytest.mark.parametrize(
    ("one", "other", "person", "kind"),
    [
        ("Ada Velm", "A. Velm", True, Variant.INITIALS),
        ("Ada M. Velm", "Ada Velm", True, Variant.INITIALS),
        ("Ada M. Velm", "Ada K. Velm", True, None),
        ("Ada Velmstrand", "Anna Velmstrand", True, None),
        ("A. Velmstrand", "E. Velmstrand", True, None),
        ("Ada Velm", "Velm", True, Variant.ENDING),
        ("Mohammed Draskar", "Muhammad Draskar", True, Variant.SPELLING),
        ("Petra Oskeland", "Petra Oskelland", True, Variant.SPELLING),
        ("Sea Rescue Club", "SRC", False, Variant.ACRONYM),
        ("S.R.C.", "SRC", False, Variant.ACRONYM),
        ("Velm, Skarvia", "Velm", False, Variant.QUALIFIED),
        ("Skarvia", "Skarvian", False, Variant.INFLECTED),
        ("Sea Club", "SC", False, None),
        ("Skarvian Cup 1994", "Skarvian Cup 1998", False, None),
        ("Harald of Velm VII", "Harald of Velm VIII", False, None),
    ],
)
def test_variants_are_found_and_filed_together(one, other, person, kind):
    names = [name(one, person), name(other, person)]
    assert variants(names).tolist() == ([[0, 1, kind], [1, 0, kind]] if kind else [])
    assert kind in (None, Variant.INFLECTED) or names[0].filing_keys() & names[1].filing_keys()


@pytest.mark.parametrize("volume", [corpus.VOLUME_CHARACTERS, 1])
def test_a_variant_joins_in_a_like_document_only(embedded, monkeypatch, volume):
    monkeypatch.setattr(corpus, "VOLUME_CHARACTERS", volume)
    pairs = [("Petra Oskeland", "P. Oskeland"), ("Ina Dorrelsen", "Ina Dorelsen"), ("Sea Rescue Club", "SRC")]
    for full, variant in pairs:
        like = DEMO_TEXTS["medal"].text.replace("Petra Oskeland", "[{}]")
        texts = like.format(full), like.format(variant).replace("medal", "prize"), f"[{variant}] bakes rye bread."
        first, second, unlike = (some[0].cluster for some in link(embedded, *texts, corpus=full))
        assert first == second != unlike, variant

"""The ClearNLP trees of spaCy's English models, as Universal Dependencies."""

from collections.abc import Sequence

from semlink.text.trees import NOMINALS, Word, bottom_up, coordinate, flatten_name

_RENAMED = {
    "acomp": "xcomp",
    "agent": "obl:agent",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "dep",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
_KEPT = (
    "ROOT acl advcl advmod amod appos aux case cc ccomp compound conj csubj dep det expl mark nsubj nummod parataxis"
)
LABELS = frozenset((*_RENAMED, *_KEPT.split(), "nmod", "npadvmod", "prep", "punct", "xcomp"))


def convert(sentence: Sequence[Word]) -> None:
    for word in bottom_up(sentence):
        _name(word)
        _preposition(word)
    # Before copulas move: what modifies the clause `is a skier` does not modify the noun.
    for word in sentence:
        _modifier(word)
    for word in bottom_up(sentence):
        _copula(word)
    for word in sentence:
        word.relation = "mark" if (word.relation, word.fine_tag) == ("aux", "TO") else word.relation
        word.relation = _RENAMED.get(word.relation, word.relation)
    coordinate(sentence)


def _name(word: Word) -> None:
    if word.entity == "PERSON" and word.relation != "compound":
        parts = [part for part in _compounds(word) if part.tag == "PROPN" and part.start < word.start]
        for part in parts:
            part.attach(word)
        if parts:
            flatten_name(word, parts)
    elif signs := [sign for sign in word.having("nmod", "quantmod") if sign.fine_tag == "$"]:
        word.yield_to(signs[0], "nummod")


def _compounds(word: Word) -> list[Word]:
    """With those of its compounds: a first name may hang on a middle name."""
    found = word.having("compound")
    for part in found:
        found.extend(part.having("compound"))
    return sorted(found, key=lambda part: part.start)


def _preposition(word: Word) -> None:
    """The object of a preposition becomes its head."""
    for part in word.having("pcomp"):
        if part.tag == "ADP" and not part.dependents and word.having("pobj"):
            part.relation = "fixed"  # because of
    stacked = word.having("prep") if word.relation == "prep" else []  # out of, according to
    if not (objects := word.having("pobj") or word.having("pcomp") or stacked):
        return
    content = objects[0]
    clause = content.relation == "pcomp" and content.tag in ("VERB", "AUX")
    fixed = word.having("fixed")
    word.yield_to(content, "mark" if clause else "case")
    for part in fixed:
        part.attach(word)
    if word.tag in ("ADP", "SCONJ"):
        word.tag = "SCONJ" if clause else "ADP"
    if content.relation == "dative":
        content.relation = "prep"


def _modifier(word: Word) -> None:
    on_noun = word.head is not None and word.head.tag in NOMINALS
    if word.relation == "nmod":
        word.relation = "compound"  # in ClearNLP it stands before its noun
    elif word.relation == "npadvmod":
        word.relation = "nmod:unmarked" if on_noun else "obl:unmarked"
    elif word.relation in ("prep", "agent") and word.tag in ("VERB", "AUX"):
        word.relation = "acl" if on_noun else "advcl"
    elif word.relation == "prep":
        word.relation = "nmod" if on_noun else "obl"


def _copula(word: Word) -> None:
    if word.lemma != "be" or word.relation in ("aux", "auxpass"):
        return
    if word.having("expl"):
        for subject in word.having("attr"):
            subject.relation = "nsubj"
        return
    places = [place for place in word.having("obl") if place.start > word.start and place.having("case")]
    if predicates := word.having("acomp") or word.having("attr") or places[:1]:
        word.yield_to(predicates[-1], "cop")
        word.tag = "AUX"

"""The TIGER trees of spaCy's German models, as Universal Dependencies. Fine tags are STTS."""

from collections.abc import Sequence

from semlink.text.trees import NOMINALS, Word, bottom_up, coordinate, flatten_name

_RENAMED = {
    "ac": "case",
    "adc": "flat",
    "ams": "obl",
    "app": "appos",
    "avc": "fixed",
    "cd": "cc",
    "cj": "conj",
    "cm": "case",
    "cp": "mark",
    "cvc": "obl",
    "da": "iobj",
    "dm": "discourse",
    "ep": "expl",
    "ju": "cc",
    "ng": "advmod",
    "nmc": "compound",
    "oa": "obj",
    "oa2": "obj",
    "og": "obj",
    "par": "parataxis",
    "pd": "xcomp",
    "pg": "nmod",
    "ph": "expl",
    "pm": "mark",
    "pnc": "flat",
    "rc": "acl:relcl",
    "re": "acl",
    "rs": "ccomp",
    "sbp": "obl:agent",
    "sp": "nsubj",
    "svp": "compound:prt",
    "uc": "flat",
    "vo": "vocative",
}
_MODIFIERS = ("cc", "mnr", "mo", "op")  # cc is what is compared with
_IN_NOUN_PHRASE = {"ADJ": "amod", "ADV": "advmod", "DET": "det", "NUM": "nummod", "PRON": "det", "VERB": "amod"}
_VERBS = ("VERB", "AUX")
LABELS = frozenset((*_RENAMED, *_MODIFIERS, "ROOT", "ag", "dep", "nk", "oc", "punct", "sb"))


def convert(sentence: Sequence[Word]) -> None:
    for word in bottom_up(sentence):
        _function_word(word)
    for word in bottom_up(sentence):
        if parts := [part for part in word.having("pnc") if part.start < word.start]:
            flatten_name(word, parts)
    # Before copulas move, and all at once: a relation depends on the words around it.
    for word, relation in [(word, _relation(word)) for word in sentence]:
        word.relation = relation
    for word in bottom_up(sentence):
        if word.lemma == "sein" and (predicates := [one for one in word.having("xcomp") if not one.having("mark")]):
            word.yield_to(predicates[0], "cop")
    coordinate(sentence)


def _function_word(word: Word) -> None:
    """Prepositions, conjunctions and auxiliaries head their phrases in TIGER."""
    if word.tag == "ADP" and (kernel := word.having("nk")):
        nouns = [one for one in kernel if one.tag in ("NOUN", "PROPN")]
        word.yield_to(nouns[0] if nouns else kernel[-1], "case")
    elif word.relation == "cd" and (conjuncts := word.having("cj")):
        word.yield_to(conjuncts[0], "cd")
        conjuncts[0].relation = "cj"
    elif word.fine_tag.startswith(("VA", "VM")):
        verbs = [
            one for one in word.having("oc") if one.fine_tag.endswith(("INF", "PP")) and not one.having("pm", "sb")
        ]
        if verbs:
            passive = word.lemma == "werden" and verbs[0].fine_tag == "VVPP"
            word.yield_to(verbs[0], "aux:pass" if passive else "aux")


def _relation(word: Word) -> str:
    if word.head is None:
        return "root"
    on_noun = word.head.tag in NOMINALS
    if word.relation == "sb":
        return ("csubj" if word.tag in _VERBS else "nsubj") + (":pass" if word.head.having("aux:pass") else "")
    if word.relation == "nk":
        return _IN_NOUN_PHRASE.get(word.tag, "appos")
    if word.relation == "ag":
        return "nmod:poss" if word.start < word.head.start else "nmod"
    if word.relation == "oc":
        return "acl" if on_noun else "ccomp" if word.having("sb", "cp") else "xcomp"
    if word.relation not in _MODIFIERS:
        return _RENAMED.get(word.relation, word.relation)
    if word.tag in _VERBS:
        return "acl" if on_noun else "advcl"
    if word.tag in NOMINALS or word.having("case"):
        return "nmod" if on_noun else "obl"
    return "advmod"

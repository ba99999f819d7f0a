"""The weighted formulas over pairs of mentions. A formula's score is the weighted sum of its terms."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from semlink.arrays import Floats, Ints


class Template(IntEnum):
    """When a ground formula is paid. In the first two, the first mention is the longer one."""

    SHARED_CONCEPT = 0  # t_fd2: both take one of the first's own candidates
    NOT_WITHOUT = 1  # formula 13, paid negatively: the second takes one of them, and the first does not
    SAME_CLUSTER = 2  # t_fc1
    SAME_NIL = 3  # t_fc1, for two NILs only


@dataclass(frozen=True)
class Formula:
    name: str
    predicate: str  # the observed predicate that grounds it, named like its file in cypher/ground
    template: Template
    terms: tuple[str, ...]


ACROSS_DOCUMENTS = "across_documents"
_SHORT_FORM = ("bias", "closeness", "names", "acronym")
_ACROSS = (
    "bias", "concepts", "concept_overlap", "name_overlap", "context_overlap", "person_context", "person", "one_word",
    "variant", "spelling", "initials", "acronym", "qualified", "inflected",
)  # fmt: skip

FORMULAS = {
    formula.name: formula
    for formula in (
        Formula("same_lemma", "same_lemma", Template.SAME_CLUSTER, ("bias", "closeness", "names")),  # feature 10
        Formula("short_form", "short_form", Template.SHARED_CONCEPT, _SHORT_FORM),  # 11
        Formula("person_name", "person_name", Template.SHARED_CONCEPT, ("bias", "closeness")),  # 12
        Formula("person_name_not", "person_name", Template.NOT_WITHOUT, ("bias", "closeness")),  # 13
        Formula("nearest_long_form", "nearest_long_form", Template.SAME_CLUSTER, (*_SHORT_FORM, "person")),
        Formula("cross_document", ACROSS_DOCUMENTS, Template.SAME_CLUSTER, _ACROSS),  # 14
    )
}


def paid_as(templates: Ints | Template, scores: Floats) -> Ints:
    """A negative t_fc1 keeps only NILs apart.

    Two unlike texts may well mean the same London, and ties that drove concepts apart would make MAP a colouring
    problem. A positive one pays links and NILs alike, so that many like documents cannot talk a known name into NIL.
    """
    return np.where((templates == Template.SAME_CLUSTER) & (scores < 0), Template.SAME_NIL, templates)

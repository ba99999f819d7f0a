"""Examples for joining the variants of a name: known concepts with several names are hidden, and so become NILs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from semlink.arrays import MISSING
from semlink.evaluation.gold import GoldDocument
from semlink.inventory.index import Index
from semlink.inventory.withholding import Article
from semlink.linker.name_variants import Name, variants
from semlink.mentions.forms import forms_of

MOST_DOCUMENTS = 8  # that mention a hidden concept: an unknown thing is seldom a famous one


def with_several_names(index: Index, documents: Sequence[GoldDocument]) -> set[str]:
    """The titles of little-known concepts with a name that is a variant of another one in some other document.

    That other name may be another concept's, or there would be no examples of variants that differ.
    """
    uses: dict[str, set[tuple[int, str]]] = defaultdict(set)
    names, mentioned_in = {}, defaultdict(set)
    for place, document in enumerate(documents):
        for mention in document.mentions or ():
            text = document.text[mention.start : mention.end]
            if mention.concept and text[0].isupper():
                form = forms_of(text, index.language, name=True)
                letters = {form.acronym or form.initials} - {""}
                names[form.lemma] = Name.of(form.lemma.upper(), text, form.head, letters, False, bool(form.acronym))
                uses[form.lemma].add((place, mention.concept))
                mentioned_in[mention.concept].add(place)
    lemmas = sorted(names)
    listed = [names[lemma] for lemma in lemmas]
    # Whether a name is a person's is not known here, so it may be either.
    pairs = np.vstack([variants([replace(name, person=person) for name in listed]) for person in (False, True)])
    return {
        concept
        for one, other, _ in pairs.tolist()
        for place, concept in uses[lemmas[one]]
        if len(mentioned_in[concept]) <= MOST_DOCUMENTS
        and any(at != place and len(mentioned_in[theirs]) <= MOST_DOCUMENTS for at, theirs in uses[lemmas[other]])
    }


def hidden(
    index: Index, documents: Sequence[GoldDocument], articles: Mapping[str, Article], titles: set[str]
) -> tuple[list[GoldDocument], dict[str, Article]]:
    """The documents, in which these concepts are NIL clusters, and what to withhold from the index for each."""
    relabelled, withheld = [], dict(articles)
    for document in documents:
        mentions = document.mentions or []
        rows = np.unique(index.titled([one.concept for one in mentions if one.concept in titles and one.concept]))
        if len(rows := rows[rows != MISSING]):
            article = articles.get(document.name)
            more = replace(article, hidden=np.union1d(article.hidden, rows)) if article else Article.outside(rows)
            withheld[document.name] = more
            unknown = {"concept": None, "other_concepts": ()}
            mentions = [
                one.model_copy(update=unknown | {"cluster": one.concept}) if one.concept in titles else one
                for one in mentions
            ]
            document = document.model_copy(update={"mentions": mentions})
        relabelled.append(document)
    return relabelled, withheld

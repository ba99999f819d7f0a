"""Ties across documents (feature 14): each new chain of mentions is tied to a few nearest earlier chains.

The thesis ties every pair of like names. Looking only backwards, and only so far, keeps the ties linear, and gives a
corpus the same ties whether it is linked at once or in instalments.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from semlink.arrays import Floats, Ints, expand, find, group_sums, ranks
from semlink.features.profiles import Profiles
from semlink.graph.engine import Engine, column
from semlink.graph.schema import documents_of
from semlink.languages import Language
from semlink.linker.grounding import Groundings, add_ties, instantiate
from semlink.model.formulas import ACROSS_DOCUMENTS
from semlink.model.weights import Model
from semlink.text.light import lemma_keys

# For the same name, and for a variant of it: how many earlier chains are compared, and how many are tied.
COMPARED, COMPARED_VARIANTS = 100, 4
TIED, TIED_VARIANTS = 3, 1
LEAST_SPELLING_SIMILARITY = 0.9
_MOST_VARIANTS = 16
_NAMES_AT_ONCE = 2_000


@dataclass(frozen=True)
class Corpus:
    """A corpus's documents in order of id, with the new ones and without those that they replace."""

    name: str
    documents: Ints
    names: list[str]
    replaced: Ints
    first_new: int
    concepts: Profiles
    words: Profiles


def read_corpus(engine: Engine, name: str, first_new: int) -> Corpus:
    rows = engine.run("corpus/documents", corpus=name).sort_by("document")
    latest = {document: place for place, document in enumerate(rows["name"].to_pylist())}
    current = rows.take(sorted(latest.values()))
    documents = column(current, "document")
    replaced = np.setdiff1d(column(rows, "document"), documents)
    concepts, words = (Profiles(current[kind].to_pylist()) for kind in ("concepts", "words"))
    return Corpus(name, documents, current["name"].to_pylist(), replaced, first_new, concepts, words)


def ground_across(engine: Engine, corpus: Corpus, model: Model, language: Language) -> list[Groundings]:
    formulas = [formula for formula in model.formulas if formula.predicate == ACROSS_DOCUMENTS]
    if not formulas or len(corpus.documents) < 2:
        return []
    rows = engine.run(f"ground/{ACROSS_DOCUMENTS}", corpus=corpus.name, first_document=corpus.first_new)
    rows = rows.filter(np.isin(documents_of(column(rows, "mention")), corpus.documents))
    if not len(rows):
        return []
    pairs = _nearest(rows, corpus, language)
    grounded = [instantiate(formula, pairs) for formula in formulas]
    add_ties(engine, grounded, model)
    return grounded


def _nearest(rows: pa.Table, corpus: Corpus, language: Language) -> pa.Table:
    mentions, row = np.unique(column(rows, "mention"), return_index=True)
    chains = rows["chain"].to_pylist()
    names = sorted(set(chains))
    numbers = {name: number for number, name in enumerate(names)}
    named = np.array([numbers[chain] for chain in chains])
    name, person = named[row], column(rows, "is_person", bool)[row]
    document = find(corpus.documents, documents_of(mentions))
    new = np.flatnonzero(documents_of(mentions) >= corpus.first_new)

    # What each new chain looks for: its own name, and that name's variants.
    variants = _variants(rows["block"].to_pylist(), named, numbers, set(name[person].tolist()))
    seeker, sought = expand(*(np.searchsorted(variants[:, 0], name[new], side) for side in ("left", "right")))
    seekers, wanted = np.append(new, new[seeker]), np.append(name[new], variants[sought, 1])
    variant = np.arange(len(seekers)) >= len(new)

    by_name = np.lexsort((document, name))
    keys = (name << 32 | document)[by_name]
    ends = np.searchsorted(keys, wanted << 32 | document[seekers])
    starts = np.maximum(np.searchsorted(keys, wanted << 32), ends - np.where(variant, COMPARED_VARIANTS, COMPARED))
    search, earlier = expand(starts, ends)
    firsts, seconds, variant = by_name[earlier], seekers[search], variant[search]
    concepts, words = (kind.cosines(document[firsts], document[seconds]) for kind in (corpus.concepts, corpus.words))
    tied = ranks(2 * seconds + variant, concepts + words) < np.where(variant, TIED_VARIANTS, TIED)
    firsts, seconds = firsts[tied], seconds[tied]
    # That both documents have the name is no sign that they mean one bearer of it.
    name_words = [sorted(set(text.lower().split())) for text in names]
    ends = np.cumsum([0, *map(len, name_words)])
    pair, word = expand(ends[name[seconds]], ends[name[seconds] + 1])
    keys = lemma_keys([word for some in name_words for word in some], language)[word]
    own = corpus.words.contributions(document[firsts[pair]], document[seconds[pair]], keys)
    other_words = (words[tied] - group_sums(pair, own, len(firsts))).clip(0)
    one_word = np.array([" " not in text for text in names])[name]
    return pa.table(
        {
            "first": mentions[firsts],
            "second": mentions[seconds],
            "concepts": concepts[tied],
            "concept_overlap": _overlap(concepts[tied]),
            "word_overlap": _overlap(other_words),
            "person": person[firsts] | person[seconds],
            "one_word": one_word[firsts] | one_word[seconds],
            "variant": variant[tied],
        }
    )


def _overlap(cosines: Floats) -> Floats:
    """From 0 to 3. The first shared terms say the most, and past a cosine of a third, more say nothing."""
    return (5 * np.sqrt(cosines)).clip(0, 3)


def _variants(blocks: list[str], named: Ints, numbers: dict[str, int], people: set[int]) -> Ints:
    """Sorted pairs of names, both ways round, that are spelt alike or of which one ends the other."""
    names = list(numbers)
    in_block = defaultdict(set)
    for block, number in zip(blocks, named.tolist(), strict=True):
        if len(names[number]) >= 1 / (1 - LEAST_SPELLING_SIMILARITY) - 1:  # a shorter name can have no edit
            in_block[block].add(number)
    pairs = set()
    for block_names in (sorted(found) for found in in_block.values() if len(found) > 1):
        for start in range(0, len(block_names), _NAMES_AT_ONCE):
            some = block_names[start : start + _NAMES_AT_ONCE]
            texts = [names[number] for number in some]
            alike = cdist(
                texts, texts, scorer=Levenshtein.normalized_similarity, score_cutoff=LEAST_SPELLING_SIMILARITY - 1e-6
            )
            for one, other in np.argwhere(np.triu(alike, 1)).tolist():
                if re.findall(r"\d+", texts[one]) == re.findall(r"\d+", texts[other]):  # 1994 is no misspelt 1998
                    pairs.add((some[one], some[other]))
    for number, name in enumerate(names):
        words = name.split()
        for start in range(1, len(words) if number in people else len(words) - 1):
            if (short := numbers.get(" ".join(words[start:]))) is not None:
                pairs.add((number, short))
    both = np.array(sorted(pairs | {(other, one) for one, other in pairs}), dtype=np.int64).reshape(-1, 2)
    return both[ranks(both[:, 0], -both[:, 1]) < _MOST_VARIANTS]

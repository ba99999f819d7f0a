"""How a candidate's title compares with its mention, and whether the rest of the title is in the text."""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from semlink.arrays import MISSING, Floats, Ints, expand, find, group_sums, pick, ratio
from semlink.features.scene import Features, Scene
from semlink.inventory.generated import content_lemmas
from semlink.wiki.wikitext import without_qualifier


def titles(scene: Scene) -> Features:
    index, analysis, mentions, candidates = scene.index, scene.analysis, scene.mentions, scene.candidates
    distinct, inverse = scene.distinct
    owners = candidates.mentions[distinct]
    written = [text[:1].upper() + text[1:] for text in (mentions.spellings[at] for at in owners.tolist())]
    whole = index.titles_of(candidates.concepts[distinct])
    bare = list(map(without_qualifier, whole))

    (title, title_words), (text, text_words) = (content_lemmas(some, index.language) for some in (whole, written))
    extra = ~np.isin(title_words + title, text_words + text)
    lacking = ~np.isin(text_words + text, title_words + title)
    title, title_words = title[extra], title_words[extra]
    rarity = index.word_idf(index.word_rows(title_words))
    lemmas, lemma, counts = np.unique(analysis.lemmas, return_inverse=True, return_counts=True)
    in_text = find(lemmas, title_words)

    def sums(values: Floats | Ints) -> Floats:
        return group_sums(title, values, len(whole))

    features = {
        "title_likeness": cpdist(written, whole, scorer=Indel.normalized_similarity),
        "bare_likeness": cpdist(written, bare, scorer=Indel.normalized_similarity),
        "title_longer": np.array([len(one) - len(other) for one, other in zip(bare, written, strict=True)]),
        "qualified": np.array(
            [(one != other) * (1 + one.endswith(")")) for one, other in zip(whole, bare, strict=True)]
        ),
        "dated_title": np.array([any(map(str.isdigit, one)) for one in whole]),
        "title_plural": np.array(
            [one.endswith("s") - other.endswith("s") for one, other in zip(bare, written, strict=True)]
        ),
        "extra_words": sums(title * 0 + 1),
        "lacking_words": group_sums(text, lacking, len(whole)),
        "extra_in_text": ratio(sums(rarity * (in_text != MISSING)), sums(rarity)),
        "extra_evidence": sums(rarity * np.log1p(pick(counts, in_text))),
        "extra_absent": sums(rarity * (in_text == MISSING)),
    }
    candidate, word = expand(*(np.searchsorted(title, inverse, side) for side in ("left", "right")))
    sought = in_text[word] << 32 | mentions.sentences[candidates.mentions[candidate]]
    near = find(np.sort(lemma << 32 | analysis.sentences), sought) != MISSING
    in_sentence = ratio(group_sums(candidate, rarity[word] * near, len(candidates)), sums(rarity)[inverse])
    return {name: values[inverse] for name, values in features.items()} | {"extra_in_sentence": in_sentence}

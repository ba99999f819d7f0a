"""Features 15 to 28, on sentences that are parsed by hand."""

from math import log

import pytest
from helpers import build_index, parsed_document, scene_of

from semlink.features.scopes import SYNTACTIC_FEATURES, embedding

# The old ferry that sank was raised by divers and the harbour crew.
SENTENCE = parsed_document(
    "The/DET/3/det old/ADJ/3/amod [ferry]/NOUN/7/nsubj:pass that/PRON/5/nsubj sank/VERB/3/acl:relcl was/AUX/7/aux:pass "
    "raised/VERB/0/root by/ADP/9/case [divers]/NOUN/7/obl:agent and/CCONJ/13/cc the/DET/13/det "
    "[harbour]/NOUN/13/compound [crew]/NOUN/9/conj"
)


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    pages = {"One": "A ferry and a crew.", "Two": "A ferry.", "Three": "Two ferries.", "Four": "Kelp."}
    return build_index(tmp_path_factory.mktemp("wiki"), pages)


def values(index, document, feature):
    scene = scene_of(index, document)
    return pytest.approx(embedding(scene)[feature][scene.mentions.given >= 0].astype(float).tolist())


def test_15_idf_of_the_head(index):
    # Of 4 articles, 3 have "ferry" and 1 has "crew". A word that none has gets 1.
    wanted = [log(6 / 4) / log(6), log(6 / 2) / log(6), 1]
    assert values(index, "[old ferries], a [ferry crew] and a [zorp]", "head_idf") == wanted


def test_16_proper_name(index):
    assert values(index, "A [ferry] left [Port Anselm]", "proper_name") == [0, 1]


def test_16_a_parser_knows_a_name_that_opens_a_sentence(index):
    for tag, wanted in (("PROPN", 1), ("NOUN", 0)):
        assert values(index, parsed_document(f"[Crew]/{tag}/2/nsubj won/VERB/0/root"), "proper_name") == [wanted]


def test_17_single_word_noun(index):
    assert values(index, "A [ferry], a [ferry crew] and [Oslo]", "single_noun") == [1, 0, 0]


def test_18_abbreviation_with_a_terminal_dot(index):
    assert values(index, "[Mr.] Fry met [Dr]. Velm of the [UN] in [Oslo].", "abbreviation") == [1, 1, 0, 0]


def test_19_premodified_by_an_adjective_outside_it(index):
    assert values(index, SENTENCE, "premodified") == [1, 0, 0, 0]
    assert values(index, parsed_document("[old/ADJ/2/amod ferry]/NOUN/0/root"), "premodified") == [0]


def test_20_head_of_a_relative_clause(index):
    assert values(index, SENTENCE, "relative_clause") == [1, 0, 0, 0]


def test_21_subject(index):
    assert values(index, SENTENCE, "subject") == [1, 0, 0, 0]


def test_22_position_in_the_sentence(index):
    assert values(index, "It sank. [Divers] raised the [ferry]", "sentence_position") == [1, 1 / 4]


def test_23_focusing_adverb(index):
    text = "[Boats] sank, particularly the [ferry], even [Kestrel], but no [yacht]"
    assert values(index, text, "focusing_adverb") == [0, 1, 1, 0]


def test_24_premodifier_of_a_verbal_argument(index):
    described = "[harbour]/NOUN/2/compound [crews]/NOUN/3/nsubj love/VERB/0/root [ferries]/NOUN/3/obj"
    assert values(index, parsed_document(described), "modifies_argument") == [1, 0, 0]
    assert values(index, SENTENCE, "modifies_argument") == [0, 0, 0, 0]


def test_25_agent_of_a_passive(index):
    assert values(index, SENTENCE, "passive_agent") == [0, 1, 0, 0]


def test_26_conjunction(index):
    assert values(index, SENTENCE, "conjunction") == [0, 1, 0, 1]


def test_27_morphological_ties_count_derivations(index):
    text = "The [connection] connects connected [islands] with connectivity"
    assert values(index, text, "morphological_ties") == [1 - 1 / 4, 0]


def test_28_position_in_the_text(index):
    assert values(index, "[Oslo], cold [Narvik] town", "text_position") == [1, 1 - 11 / 22]


def test_without_a_parse_the_syntactic_features_say_nothing(index):
    features = embedding(scene_of(index, "The old [ferry] that sank was raised by [divers] and crew"))
    assert not any(features[name].any() for name in SYNTACTIC_FEATURES)

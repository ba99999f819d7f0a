import pytest
from parsing_fixtures import arcs, require

from semlink.errors import ModelError
from semlink.text.parsers import choose_parser


@pytest.fixture
def spacy():
    require("spacy")
    import spacy

    return spacy


def save_model(spacy, folder, relations):
    """A parser that has learnt the tree of `Ada sees Oslo`, and nothing else."""
    spacy.util.fix_random_seed(1)
    pipeline = spacy.blank("en")
    pipeline.add_pipe("parser", config={"min_action_freq": 1})
    gold = {"heads": [1, 1, 1], "deps": relations}
    examples = [spacy.training.Example.from_dict(pipeline.make_doc("Ada sees Oslo"), gold)]
    optimiser = pipeline.initialize(lambda: examples)
    for _ in range(30):
        pipeline.update(examples, sgd=optimiser)
    pipeline.to_disk(folder)
    return f"spacy:{folder}"


def test_english_comes_out_universal(spacy_parser):
    text = "The boat was sold by the mayor of Oslo."
    found = arcs(text, *spacy_parser.parse([text]))
    assert {"boat/nsubj:pass/sold", "mayor/obl:agent/sold", "Oslo/nmod/mayor", "of/case/Oslo"} <= set(found)


def test_german_comes_out_universal():
    require("spacy", "de_core_news_sm")
    text = "Das Boot wurde im Harz verkauft."
    found = arcs(text, *choose_parser("spacy:de_core_news_sm", "de").parse([text]))
    assert {"Boot/nsubj:pass/verkauft", "im/case/Harz", "Harz/obl/verkauft"} <= set(found)


def test_a_universal_model_in_a_folder_passes_through(spacy, tmp_path):
    [syntax] = choose_parser(save_model(spacy, tmp_path, ["nmod", "ROOT", "obl:arg"]), "en").parse(["Ada sees Oslo"])
    assert syntax.relations.tolist() == ["nmod", "root", "obl:arg"]
    assert syntax.lemmas == ["Ada", "sees", "Oslo"]


def test_an_unknown_scheme_is_refused(spacy, tmp_path):
    with pytest.raises(ModelError, match="unknown scheme, such as DOER"):
        choose_parser(save_model(spacy, tmp_path, ["DOER", "ROOT", "obj"]), "en")


def test_a_model_without_a_parser_is_refused(spacy, tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(ModelError, match="has no dependency parser"):
        choose_parser(f"spacy:{tmp_path}", "en")


def test_a_model_of_another_language_is_refused(spacy_parser):
    with pytest.raises(ModelError, match='for the language "en", and the inventory is in "fr"'):
        choose_parser("spacy:en_core_web_sm", "fr")


@pytest.mark.usefixtures("spacy")
def test_a_missing_model_names_the_remedy(tmp_path):
    with pytest.raises(ModelError, match=r"python -m spacy download xx_absent_sm$"):
        choose_parser("spacy:xx_absent_sm", "en")
    with pytest.raises(ModelError, match="is no spaCy model"):
        choose_parser(f"spacy:{tmp_path}", "en")
    (tmp_path / "config.cfg").write_text("damaged")
    with pytest.raises(ModelError, match=r"^spaCy cannot load .*again\.$"):
        choose_parser(f"spacy:{tmp_path}", "en")

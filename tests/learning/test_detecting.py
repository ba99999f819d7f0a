import pytest
from helpers import build_index, document, gold, scene_of, syllabus
from typer.testing import CliRunner

from semlink.cli import app
from semlink.errors import InputError, ModelError
from semlink.features.bayes import naive_bayes
from semlink.learning.training import train, train_detector
from semlink.linker.salience import saliences
from semlink.linker.scenes import score_labels, set_scene
from semlink.linker.transient import link_in_memory
from semlink.mentions.spotting import keyphraseness
from semlink.model.variants import choose_model, starting_model
from semlink.workers import Workers

TEXT = "We saw kelp. So did Maren Tolvik. It is at Port Anselm."  # too short in each sentence to count as a copy


def salience_of(index, model, text=TEXT):
    scene = set_scene(index, model, document(text))
    [found] = saliences([scene], model, list(score_labels([scene], model)))
    return dict(zip(scene.mentions.texts, found, strict=True))


def lessons(folder, marked, *labels, count=26):
    texts = (f"{marked} {number}" for number in range(count))
    return syllabus(folder, [gold(text, *labels, id=str(number)) for number, text in enumerate(texts)])


def test_a_detector_learns_what_its_labels_link_and_the_model_links_as_before(demo_index, tmp_path):
    editions = choose_model("dis-nils")
    taught = lessons(tmp_path, TEXT.replace("kelp", "[kelp]"), "Kelp")
    model = train_detector(demo_index.inventory, taught, editions, workers=1)
    learned = salience_of(demo_index, model)
    assert learned["kelp"] > 0.7 > 0.3 > max(learned["Maren Tolvik"], learned["Port Anselm"])
    assert model.model_copy(update={"detector": None}) == editions.light
    with pytest.raises(InputError, match="Give more documents"):
        train_detector(demo_index.inventory, lessons(tmp_path, "We saw [kelp].", "Kelp", count=3), editions, workers=1)


def test_the_command_adds_a_detector_to_a_variant(embedded, tmp_path):
    [labelled] = lessons(tmp_path, TEXT.replace("kelp", "[kelp]"), "Kelp").labelled
    command = ["train", str(labelled), "--detector", "--variant", "prior", "--workers", "1"]
    assert CliRunner().invoke(app, command, catch_exceptions=False).exit_code == 0
    written = choose_model(None, embedded.models / "prior-1.json").light
    assert (written.weights, bool(written.detector)) == (choose_model("prior").light.weights, True)


def test_without_its_detector_a_model_ranks_by_keyphraseness(demo_index):
    expected = keyphraseness(demo_index, scene_of(demo_index, TEXT).mentions.aliases).clip(0, 1)
    found = salience_of(demo_index, choose_model(without=["detector"]).light)
    assert list(found.values()) == pytest.approx(expected, abs=1e-4)
    assert found != salience_of(demo_index, choose_model().light)


@pytest.mark.parametrize("text", ["", "so it is", "[ ]", "Velm"])
def test_a_text_without_candidates_has_saliences(demo_index, text):
    for name in ("joint", "wikify", "milne-witten"):
        assert all(0 <= one <= 1 for one in salience_of(demo_index, choose_model(name).light, text).values())


def test_a_detector_for_other_features_is_refused(demo_index):
    model = choose_model().light
    stale = model.model_copy(update={"detector": model.detector.replace("=confidence", "=luck")})
    with pytest.raises(ModelError, match="detector reads other features"):
        salience_of(demo_index, stale)


def test_milne_and_wittens_trees_learn_which_sense_is_valid(demo_index, tmp_path):
    marked = document("We saw [Kestrel].")
    rarest = demo_index.titles_of(scene_of(demo_index, marked).candidates.concepts)[-1]
    taught = lessons(tmp_path, "We saw [Kestrel].", rarest, count=40)
    model = train(demo_index.inventory, taught, starting_model("milne-witten"), workers=1)
    assert link_in_memory(demo_index.inventory, [marked], model, Workers(1))[0].mentions[0].concept == rarest


def test_naive_bayes_reads_three_words_to_each_side(tmp_path):
    pages = {"A": "We drank beer in a [[Bar (pub)|bar]].", "B": "The lawyer joined the [[Bar (law)|bar]]."}
    index = build_index(tmp_path, pages, partial=True)

    def favoured(text):
        scene = scene_of(index, text)
        scores = naive_bayes(scene)["naive_bayes"]
        return [title for title, one in zip(index.titles_of(scene.candidates.concepts), scores, strict=True) if one > 0]

    assert favoured("a [bar] with zig zag beer") == ["Bar (pub)"]
    assert favoured("a lawyer at the [bar]") == ["Bar (law)"]
    assert favoured("a [bar] with zig zag zog beer") == []

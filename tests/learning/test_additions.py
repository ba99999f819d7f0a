from pathlib import Path

import pytest
from helpers import answers_of, ask, document, gold, link, syllabus

from semlink.errors import ModelError
from semlink.learning.training import train
from semlink.linker import linking
from semlink.linker.corpora import Library
from semlink.model.additions import read_addition
from semlink.model.variants import BASELINES, Editions, choose_model, starting_model

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "formulas").glob("*.*[yr]"))
SAME_AS_EXAMPLES = {
    "in_brackets.py": """# template: t_fc1
from itertools import pairwise
def ground(document):
    return [(m, n, 1) for m, n in pairwise(document.mentions) if document.text[m.end : n.start] == " ("]
""",
    "qualifier_first.cypher": """// Template: T_FD1
MATCH (m:Mention)-[:CANDIDATE]->(c:Concept)
WHERE m.semlink_id >= $first AND m.semlink_id < $last AND m.start_offset = 9 AND c.title ENDS WITH '(band)'
RETURN m.semlink_id AS mention, c.semlink_id AS concept, 1 AS value;
""",
}


def written(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    return [folder / name for name in files]


def weighing(files, weight):
    model = BASELINES["prior"].with_additions(list(map(read_addition, files)), to_learn=True)
    model = model.model_copy(update={"weights": model.weights | {file.stem: {"value": weight} for file in files}})
    return Editions(model, model)


def linked(home, text, editions):
    with linking.link(home, [document(text)], editions, workers=1) as run:
        return next(run.documents).mentions


def test_train_learns_the_examples_weights_and_link_needs_their_files(embedded, tmp_path):
    text = "{0} saw the {1} [Kestrel], and [Ada Velm{0}] ([Zorp{0}]), and [Tom Fry{0}]."
    documents = [
        gold(text.format(chr(97 + day) * 2, kind), f"Kestrel ({kind})", f"a{day}", f"a{day}", f"t{day}", id=day)
        for day, kind in enumerate(["band", "ferry"] * 10)
    ]
    start = starting_model("dis-nils-clust", ["3", "4", "5", "6", "7", "8", "9"])
    start = start.with_additions(list(map(read_addition, EXAMPLES)), to_learn=True)
    model = train(embedded.inventory(), syllabus(tmp_path, documents), start, workers=1)
    assert [model.weights[file.stem]["value"] > 0 for file in EXAMPLES] == [True, True]
    (file := tmp_path / "model.json").write_text(model.as_json())
    editions = choose_model(None, file).with_formulas(EXAMPLES)
    kestrel, full, nickname = linked(embedded, "The band [Kestrel] met [Ina Dorrel] ([Sparrow]).", editions)
    assert (kestrel.concept, full.cluster) == ("Kestrel (band)", nickname.cluster)

    with pytest.raises(ModelError, match=r'"in_brackets".* Give its file'):
        link(embedded, "Kestrel", model=file)
    with pytest.raises(ModelError, match="Give its file"):
        Library(embedded).relink()
    assert Library(embedded).relink(formulas=EXAMPLES) == {"default": 0}
    with pytest.raises(ModelError, match="no weight for a t_fc1 formula"):
        choose_model().with_formulas(EXAMPLES)


@pytest.mark.parametrize("in_the_other_language", [False, True])
def test_a_formula_revives_what_would_be_pruned_and_stays_for_later_runs(ready, tmp_path, in_the_other_language):
    files = written(tmp_path, SAME_AS_EXAMPLES) if in_the_other_language else EXAMPLES
    text = "The band [Kestrel] met [Ina Dorrel] ([Sparrow])."
    kestrel, full, nickname = linked(ready, text, weighing(files, 0))
    assert (kestrel.concept, full.cluster == nickname.cluster) == ("Kestrel (ferry)", False)
    kestrel, full, nickname = linked(ready, text, weighing(files, 2))
    assert (kestrel.concept, full.cluster == nickname.cluster) == ("Kestrel (band)", True)
    supports = "MATCH (:Mention)-[s:SUPPORTS]->(c:Concept) RETURN s.formula, s.value, s.score, c.title"
    assert ask(ready, supports) == [("qualifier_first", 1, 2, "Kestrel (band)")]
    link(ready, "[Kestrel]", variant="prior")
    assert answers_of(ready, "Kestrel")[0][0] == "Kestrel (band)"


def test_a_shared_concept_formula_carries_candidates(embedded, tmp_path):
    text = "# template: t_fd2\ndef ground(document):\n    yield *document.mentions, len(document.properties) + 1"
    editions = weighing(written(tmp_path, {"next.py": text}), 1)
    model = editions.light.model_copy(update={"weights": editions.light.weights | {"carried": {"bias": -0.5}}})
    assert [one.concept for one in linked(embedded, "[Skarvia], or [Zorp]", Editions(model, model))] == ["Skarvia"] * 2


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.py", "def ground(document): return []", "needs a comment"),
        ("a b.py", "# template: t_fd1", "not named like"),
        ("nil.py", "# template: t_fd1", "already"),
        ("a.py", "# template: t_fd1\ndef ground(document):\n    yield 1 / 0", "a.py, line 3: ZeroDivisionError"),
        ("a.py", "# template: t_fd1\ndef other(", "SyntaxError.*line 2"),
        ("a.py", "# template: t_fd1\ndef ground(d): yield d.mentions[0].candidates[0], float('nan')", "no number"),
        ("a.py", "# template: t_fc1\ndef ground(d): yield d.mentions[0], d.mentions[0], 1", "not two mentions"),
        ("a.cypher", "// template: t_fc1\nMATCH (m:Mention) WHERE $first < $last RETURN 1 AS one", "first, second"),
        ("a.cypher", "// template: t_fd1\nMATCH (:Concept)-[:LINKS_TO]->()", "reads LINKS_TO"),
    ],
)
def test_a_wrong_formula_names_its_cause_and_stores_nothing(embedded, tmp_path, name, text, message):
    with pytest.raises(ModelError, match=message):
        linked(embedded, "[Kestrel]", weighing(written(tmp_path, {name: text}), 1))
    assert ask(embedded, "MATCH (m:Mention) RETURN count(*)") == [(0,)]

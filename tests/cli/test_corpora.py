import json
import shlex
from pathlib import Path

from typer.testing import CliRunner

from semlink.cli import app
from semlink.demo import TEXTS

RULES = Path(__file__).parents[2] / "examples" / "rules" / "one_sense.lp"


def semlink(line, *paths):
    done = CliRunner().invoke(app, [*shlex.split(line), *map(str, paths)], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def listed(line, key):
    return [json.loads(row)[key] for row in semlink(f"{line} --format jsonl").splitlines()]


def test_a_corpus_is_linked_corrected_relinked_and_removed(embedded, tmp_path):
    semlink("link --workers 1", TEXTS, "--rules", RULES)
    assert "is Kestrel (band). Mentions that changed: 1." in semlink("correct link fog:4 'Kestrel (band)'")
    for line in ("nil seals:0", "never ferry Ferry", "same cup:94 bakery:10", "different fog:110 medal:0"):
        semlink(f"correct {line}")
    semlink("correct new medal:0 'Petra Oskeland (pilot)'")
    semlink("correct export --out", exported := tmp_path / "corrections.jsonl")
    assert semlink("correct undo 6 5 4 3 2 1").count("Undid correction") == 6
    semlink("correct import", exported)
    assert listed("correct list", "kind") == ["link", "nil", "never", "same", "different", "new"]
    assert '"id": "default/fog"' in semlink("correct export --training")

    assert "up to date" in semlink("relink")
    assert "relinked documents 6" in semlink("relink --no-rules --workers 1")
    semlink("corpus drop-evidence")
    [cluster] = listed("query 'MATCH (k:Cluster {label: \"Kelp\"}) RETURN k.id AS id'", "id")
    assert listed(f"corpus cluster {cluster}", "label") == ["Kelp"]
    semlink("corpus remove cup seals")
    assert listed("corpus documents", "id") == ["fog", "concert", "medal", "bakery"]
    semlink("corpus remove --all")
    assert listed("corpus list", "corpus") == []

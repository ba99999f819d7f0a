"""Check `semlink evaluate` against neleval 3.1.1: compare_with_neleval.py GOLD PREDICTIONS PYTHON

PYTHON is the interpreter of an environment that has neleval. Each gold mention needs one concept, or a cluster.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from semlink.evaluation.answers import Answers, as_answers, read_answers
from semlink.evaluation.reading import read_gold
from semlink.evaluation.scores import score
from semlink.evaluation.titles import Titles

MEASURES = {
    "b3": "b_cubed",
    "b3_plus": "b_cubed_plus",
    "end_to_end": "strong_link_match",
}
# With two names that Python and NumPy have since removed.
NELEVAL = """
import collections, collections.abc, numpy
collections.Sequence, numpy.int = collections.abc.Sequence, int
from neleval.__main__ import main
main()
"""


def write_table(path: Path, answers: Answers) -> None:
    """neleval's ends are inclusive, and it takes any id that starts with NIL for a NIL's cluster."""
    with path.open("w", encoding="utf-8") as file:
        for document, given in enumerate(answers):
            for one in given:
                entity = f"NIL{one.cluster}" if one.concept is None else f"E{one.concept}"
                print(document, one.start, one.end - 1, entity, 1.0, "X", sep="\t", file=file)


def main(gold_file: str, predictions: str, python: str) -> bool:
    gold = read_gold([Path(gold_file)], need_text=False)
    answers = read_answers(Path(predictions), gold)
    (ours,) = score(gold, [(predictions, answers)], Titles())
    with TemporaryDirectory() as folder:
        write_table(Path(folder, "gold"), [as_answers(document.mentions or ()) for document in gold])
        write_table(Path(folder, "system"), answers)
        options = [f"--measure={name}" for name in MEASURES.values()]
        command = [
            python,
            "-c",
            NELEVAL,
            "evaluate",
            *options,
            "--fmt=json",
            "-g",
            f"{folder}/gold",
            f"{folder}/system",
        ]
        theirs = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    differences = []
    for key, name in MEASURES.items():
        figure = ours.figures[key]
        for part, value in {"precision": figure.precision, "recall": figure.recall, "fscore": figure.f}.items():
            print(f"{name:18} {part:10} semlink {value:10.6f}  neleval {100 * theirs[name][part]:10.6f}")
            differences.append(abs(value - 100 * theirs[name][part]))
    print(f"Largest difference: {max(differences):.1e}")
    return max(differences) < 1e-6


if __name__ == "__main__":
    sys.exit(__doc__ if len(sys.argv) != 4 else not main(*sys.argv[1:]))

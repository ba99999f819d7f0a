"""Rebuild the shipped models, with the inventory of SEMLINK_HOME: train_models.py TRAINING DEVELOPMENT [VARIANT...]

DEVELOPMENT is only kept out of the training documents. The variant `thesis` learns from the wiki's featured articles.
The name `detector` stands for the link detector of `joint` alone.
"""

import os
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from xopen import xopen

from semlink.cli.display import ShownProgress
from semlink.features.scopes import SYNTACTIC_FEATURES
from semlink.home import Home
from semlink.learning.lessons import Lessons, Syllabus
from semlink.learning.training import Trainer, train, train_detector
from semlink.model.switches import switched_off
from semlink.model.variants import TRAINED, choose_model, shipped_file
from semlink.process import take_over
from semlink.text.parsers import choose_parser
from semlink.workers import Workers

PARSER = "spacy:en_core_web_sm"
FEATURED_ARTICLES = 120
SMALL = ("zhou", "milne-witten")
SMALL_DOCUMENTS, SMALL_DEVELOPMENT = 500, 40
# These are grounded for themselves. The others share the grounding of the widest.
APART, WIDEST = ("joint", "thesis"), "dis-nils-clust"


def main(training: str, development: str, *names: str) -> None:
    inventory, progress = Home(Path(os.environ["SEMLINK_HOME"])).inventory(), ShownProgress()
    wanted = names or tuple(TRAINED)
    for widest in (*APART, WIDEST):
        starts = [
            TRAINED[name] for name in wanted if (name if name in (*APART, *SMALL, "detector") else WIDEST) == widest
        ]
        if not starts:
            continue
        thesis = widest == "thesis"
        syllabus = Syllabus(articles=FEATURED_ARTICLES) if thesis else Syllabus([Path(training)], [Path(development)])
        lessons = replace(Lessons.gathered(inventory, syllabus, progress, thesis=thesis), development=[])
        forest = None  # grown on unparsed text, for both
        for parser in (None, choose_parser(PARSER, "en")):
            with Workers() as pool:
                trainer = Trainer.prepared(inventory, lessons, TRAINED[widest], parser, 0, pool, progress, forest)
                forest = trainer.forest
                for start in (start for start in starts if parser or start.scoped):
                    model = trainer.train(start if parser else switched_off(start, SYNTACTIC_FEATURES))
                    (file := shipped_file(start.name, parsed=bool(parser))).write_text(model.as_json())
                    progress.note(f"Wrote {file.name}")
    if {"joint", "detector"}.intersection(wanted):
        add_detector(inventory, Syllabus([Path(training)], [Path(development)]), progress)
    for name in sorted(set(SMALL).intersection(wanted)):
        train_small(name, inventory, Path(training), progress)


def add_detector(inventory: Path, syllabus: Syllabus, progress: ShownProgress) -> None:
    """Grown on unparsed text, for both editions."""
    editions = choose_model("joint")
    detector = train_detector(inventory, syllabus, editions, progress=progress).detector
    for parsed in (False, True):
        model = editions.fitting(parsed).model_copy(update={"detector": detector})
        (file := shipped_file("joint", parsed=parsed)).write_text(model.as_json())
        progress.note(f"Wrote {file.name}")


def train_small(name: str, inventory: Path, training: Path, progress: ShownProgress) -> None:
    """Its candidates and features are its own, so it shares no grounding. Its few weights need few documents."""
    with TemporaryDirectory() as scratch, xopen(training, "rb") as lines:
        learned, scored = Path(scratch, "train.jsonl"), Path(scratch, "dev.jsonl")
        learned.write_bytes(b"".join(islice(lines, SMALL_DOCUMENTS)))
        scored.write_bytes(b"".join(islice(lines, SMALL_DEVELOPMENT)))
        model = train(inventory, Syllabus([learned], [scored]), TRAINED[name], progress=progress)
    (file := shipped_file(name, parsed=False)).write_text(model.as_json())
    progress.note(f"Wrote {file.name}")


if __name__ == "__main__":
    take_over()
    main(*sys.argv[1:])

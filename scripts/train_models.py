"""Rebuild every shipped model, with the inventory of SEMLINK_HOME: train_models.py TRAINING DEVELOPMENT

DEVELOPMENT is only kept out of the training documents. The variant `thesis` learns from the wiki's featured articles.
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
from semlink.learning.training import Trainer, train
from semlink.model.switches import switched_off
from semlink.model.variants import TRAINED, shipped_file
from semlink.text.parsers import choose_parser
from semlink.workers import Workers

PARSER = "spacy:en_core_web_sm"
FEATURED_ARTICLES = 120
ZHOU_DOCUMENTS, ZHOU_DEVELOPMENT = 500, 40


def main(training: str, development: str) -> None:
    inventory, progress = Home(Path(os.environ["SEMLINK_HOME"])).inventory(), ShownProgress()
    syllabi = {None: Syllabus([Path(training)], [Path(development)]), "thesis": Syllabus(articles=FEATURED_ARTICLES)}
    for preset, syllabus in syllabi.items():
        lessons = replace(Lessons.gathered(inventory, syllabus, progress, thesis=bool(preset)), development=[])
        starts = [start for start in TRAINED.values() if start.preset == preset]
        starts = [start for start in starts if start.name != "zhou"]
        for parser in (None, choose_parser(PARSER, "en")):
            with Workers() as pool:
                trainer = Trainer.prepared(inventory, lessons, starts[0], parser, syllabus.seed, pool, progress)
                for start in (start for start in starts if parser or start.scoped):
                    model = trainer.train(start if parser else switched_off(start, SYNTACTIC_FEATURES))
                    (file := shipped_file(start.name, parsed=bool(parser))).write_text(model.as_json())
                    progress.note(f"Wrote {file.name}")
    train_zhou(inventory, Path(training), progress)


def train_zhou(inventory: Path, training: Path, progress: ShownProgress) -> None:
    """Its candidates and features are its own, so it shares no grounding. Its few weights need few documents."""
    with TemporaryDirectory() as scratch, xopen(training, "rb") as lines:
        learned, scored = Path(scratch, "train.jsonl"), Path(scratch, "dev.jsonl")
        learned.write_bytes(b"".join(islice(lines, ZHOU_DOCUMENTS)))
        scored.write_bytes(b"".join(islice(lines, ZHOU_DEVELOPMENT)))
        model = train(inventory, Syllabus([learned], [scored]), TRAINED["zhou"], progress=progress)
    (file := shipped_file("zhou", parsed=False)).write_text(model.as_json())
    progress.note(f"Wrote {file.name}")


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    main(*sys.argv[1:])

"""Rebuild the shipped model: train_model.py LABELLED.jsonl, with the inventory of SEMLINK_HOME."""

import os
import sys
from pathlib import Path

from semlink.cli.display import ShownProgress
from semlink.evaluation.gold import GoldDocument
from semlink.home import Home
from semlink.learning.training import train
from semlink.model.weights import variants
from semlink.text.documents import read_documents

if __name__ == "__main__":
    documents = list(read_documents([Path(path) for path in sys.argv[1:]], GoldDocument))
    model = train(Home(Path(os.environ["SEMLINK_HOME"])).inventory(), documents, progress=ShownProgress())
    variants()["prior"].with_stem(model.name).write_text(model.model_dump_json(indent=2) + "\n")

"""What each group of features gains and costs, with the inventory of SEMLINK_HOME: ablate.py TRAINING DEVELOPMENT

Trees are grown again without each group, and scored alone, before scopes and ties.
"""

import os
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import lightgbm
import numpy as np

from semlink.arrays import ranks
from semlink.features.coherence import coherence
from semlink.features.local import named_features
from semlink.features.novelty import novelty
from semlink.features.ranking import INPUT_GROUPS, ranker_inputs
from semlink.features.short_names import short_names
from semlink.features.titles import titles
from semlink.home import Home
from semlink.inventory.index import open_index
from semlink.learning.boosting import boost, ranker_rows
from semlink.learning.lessons import Lessons, Syllabus
from semlink.linker.scenes import set_scene
from semlink.model.ranker import rank
from semlink.model.variants import TRAINED, choose_model
from semlink.progress import SILENT
from semlink.workers import Workers


def costs(inventory, documents):
    model, index, seconds = choose_model().light, open_index(inventory), Counter()

    def timed(name, function, *arguments):
        started = time.process_time()
        result = function(*arguments)
        seconds[name] += time.process_time() - started
        return result

    for document in documents:
        scene = timed("mentions and candidates, wide", set_scene, index, model, document.unlabelled())
        timed("mentions and candidates", set_scene, index, TRAINED["dis-nils"], document.unlabelled())
        local, *others = timed("local and scope features", named_features, scene)
        second = timed("second_pass and linking_pages", coherence, scene, local)
        timed("fuller_names", short_names, scene, second["first_pass"])
        for name, family in (("title_words", titles), ("novelty", novelty)):
            timed(name, family, scene)
        timed("trees", rank, model.ranker, *ranker_inputs(scene, local, *others, ()), scene.candidates.mentions)
    return {name: f"{1000 * total / len(documents):.1f} ms a document" for name, total in seconds.items()}


def main(training, development):
    inventory, model = Home(Path(os.environ["SEMLINK_HOME"])).inventory(), TRAINED["joint"]
    lessons = Lessons.gathered(inventory, Syllabus([Path(training)], [Path(development)]), SILENT, thesis=False)
    print(costs(inventory, lessons.development), flush=True)
    with Workers() as pool:
        documents = [document for document, _ in lessons.with_repeats(inventory, pool, thesis=False)]
        learned = ranker_rows(inventory, documents, {}, model, Random(0), pool, SILENT)
        scored = ranker_rows(inventory, lessons.development, {}, model, None, pool, SILENT)
    for name, ignored in {"nothing": (), **INPUT_GROUPS, "all groups": sum(INPUT_GROUPS.values(), ())}.items():
        kept = [at for at, column in enumerate(learned.names) if column.removesuffix("_lead") not in ignored]
        rows = replace(learned, names=[learned.names[at] for at in kept], inputs=learned.inputs[:, kept])
        trees = lightgbm.Booster(model_str=boost(rows, np.ones_like(rows.right), 0, pool.count, SILENT))
        answers = ranks(scored.mentions, trees.predict(scored.inputs[:, kept])) == 0
        print(f"without {name}: {scored.right[answers].mean():.2%}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

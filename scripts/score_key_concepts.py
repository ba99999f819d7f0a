"""How well saliences choose the concepts that editors linked: SEMLINK_HOME=… score_key_concepts.py GOLD

Each system is scored at the default least salience, and at the one from 0.2 to 0.4 that is best for it on GOLD itself.
"""

import os
import sys
from pathlib import Path

from semlink.evaluation.answers import as_answers
from semlink.evaluation.reading import read_gold
from semlink.evaluation.scores import score
from semlink.evaluation.titles import Titles
from semlink.home import Home
from semlink.inventory.index import open_index
from semlink.linker.choosing import KEY_SALIENCE, Choice
from semlink.linker.transient import link_in_memory
from semlink.model.variants import choose_model
from semlink.process import take_over
from semlink.workers import Workers

SYSTEMS = (("wikify", ()), ("milne-witten", ()), ("joint", ("detector",)), ("joint", ()))
THRESHOLDS = [0, *(step / 50 for step in range(10, 21))]


def main(path: str) -> None:
    inventory, gold = Home(Path(os.environ["SEMLINK_HOME"])).inventory(), read_gold([Path(path)])
    documents, titles = [one.unlabelled(spans=False) for one in gold], Titles(open_index(inventory))
    for variant, without in SYSTEMS:
        with Workers() as pool:
            linked = link_in_memory(inventory, documents, choose_model(variant, None, without).light, pool)
        rows = {}
        for least in THRESHOLDS:
            answers = [as_answers(Choice("key", least).of(one, given=False).mentions) for one in linked]
            rows[least] = score(gold, [(variant, answers)], titles)[0].as_json()
        best = max(rows, key=lambda least: rows[least]["chosen_f"])
        print(" without ".join((variant, *without)), f"MAP {rows[0]['map']:.1f}, P@5 {rows[0]['p_at_5']:.1f}")
        for least in (KEY_SALIENCE, best):
            figures = (f"{part} {rows[least][f'chosen_{part}']:.1f}" for part in ("precision", "recall", "f"))
            print(f"  at {least}:", ", ".join(figures), flush=True)


if __name__ == "__main__":
    take_over()
    main(*sys.argv[1:])

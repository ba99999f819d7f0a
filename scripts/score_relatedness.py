"""Score every measure with SEMLINK_HOME's inventory: score_relatedness.py FOLDER | PAIRS.jsonl

FOLDER holds the benchmarks' files. PAIRS.jsonl is from derive_related_pairs.py. Each cell is the correlation with the
ratings over all pairs, where one without a score counts as 0. In brackets: the share of pairs that have a score, and
the correlation over those.
"""

import json
import re
import sys
from collections import defaultdict
from contextlib import suppress
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.stats import pearsonr, spearmanr

from semlink import Relatedness
from semlink.errors import InputError
from semlink.process import take_over
from semlink.relatedness.names import MeasureName

WORD_SETS = {"WordSim-353": "WS-353-ALL.txt", "RG-65": "RG-65.txt", "MC-28": "MC_28.orig.csv"}
FEWEST_PAIRS = 3


def benchmarks(folder):
    """Each set's name, its coefficient, and groups of (first, second, rating). A set's score is its groups' mean."""
    for name, file in WORD_SETS.items():
        rows = [line.split("\t") for line in (folder / file).read_text("utf-8").splitlines()]
        yield name, spearmanr, [[(first, second, float(rating)) for first, second, rating in rows]]
    lists = [block.splitlines() for block in re.split(r"\n(?=\S)", (folder / "KORE.txt").read_text("utf-8").strip())]
    titles = [[f"[[{title.strip()}]]" for title in block] for block in lists]
    yield "KORE", spearmanr, [[(seed, one, -rank) for rank, one in enumerate(ranked)] for seed, *ranked in titles]
    texts, ratings = (folder / "lee.cor").read_text("latin-1").splitlines(), np.loadtxt(folder / "similarities0-1.txt")
    yield "Lee", pearsonr, [[(texts[a], texts[b], ratings[a, b]) for a, b in combinations(range(len(texts)), 2)]]


def derived(path):
    sets = defaultdict(list)
    for pair in map(json.loads, path.read_text("utf-8").splitlines()):
        sets[pair["set"]].append((pair["first"], pair["second"], pair["grade"]))
    for name, pairs in sets.items():
        yield name, pearsonr if name == "texts" else spearmanr, [pairs]


def scored(judge, pairs, measure):
    """A title that the inventory lacks has no score."""
    names = list(dict.fromkeys(name for pair in pairs for name in pair[:2]))
    if len(pairs) > 2 * len(names):
        matrix = judge.scores(names, names, measure=measure)
        return np.array([matrix[names.index(first), names.index(second)] for first, second, _ in pairs])
    scores = np.full(len(pairs), np.nan)
    for at, (first, second, _) in enumerate(pairs):
        with suppress(InputError):
            scores[at] = judge.scores([first], [second], measure=measure)[0, 0]
    return scores


def correlation(coefficient, scores, ratings):
    """Scores that are all equal have none."""
    return coefficient(scores, ratings)[0] if np.ptp(scores) and np.ptp(ratings) else 0.0


def cell(judge, measure, coefficient, groups):
    overall, covered, shares = [], [], []
    for pairs in groups:
        scores, ratings = scored(judge, pairs, measure), np.array([rating for *_, rating in pairs])
        known = ~np.isnan(scores)
        overall.append(correlation(coefficient, np.nan_to_num(scores), ratings))
        shares.append(known.mean())
        if known.sum() >= FEWEST_PAIRS:
            covered.append(correlation(coefficient, scores[known], ratings[known]))
    partly = f": {np.mean(covered):.2f}" if covered and min(shares) < 1 else ""
    return f"{np.mean(overall):.2f} ({np.mean(shares):.0%}{partly})"


def main(source):
    judge, sets = Relatedness(), list((benchmarks if Path(source).is_dir() else derived)(Path(source)))
    print("| measure |", " | ".join(name for name, *_ in sets), "|")
    print("| --- |" + " ---: |" * len(sets))
    for measure in MeasureName:
        print(f"| `{measure}` |", " | ".join(cell(judge, measure, *rest) for _, *rest in sets), "|", flush=True)


if __name__ == "__main__":
    take_over()
    main(*sys.argv[1:])

"""Score the output of `semlink link` on given mentions: score.py GOLD.jsonl OUTPUT.jsonl"""

import json
import sys
from pathlib import Path

from semlink.evaluation.gold import GoldDocument
from semlink.evaluation.scores import score
from semlink.text.documents import read_documents

if __name__ == "__main__":
    gold, output = map(Path, sys.argv[1:])
    with output.open(encoding="utf-8") as lines:
        print(json.dumps(score(read_documents([gold], GoldDocument), map(json.loads, lines)), ensure_ascii=False))

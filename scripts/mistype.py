"""Print gold documents with one typing error in every mention of over six letters, or in lower case.

mistype.py GOLD [lower]
"""

import sys
from pathlib import Path
from random import Random

from semlink.evaluation.reading import read_gold
from semlink.learning.noise import in_one_case, mistyped

if __name__ == "__main__":
    random = Random(1)
    for document in read_gold([Path(sys.argv[1])]):
        changed = in_one_case(document, upper=False) if sys.argv[2:] == ["lower"] else mistyped(document, random)
        print(changed.model_dump_json(exclude_unset=True))

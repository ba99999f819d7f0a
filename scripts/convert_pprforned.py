"""AIDA with the candidate lists of Pershina et al. (2015), as semlink's input: convert_pprforned.py AIDA LISTS OUT

Writes OUT/tables for `ingest --tables`, and OUT/train.jsonl and OUT/testa.jsonl. The lists cannot test NILs, so only
linkable mentions are labelled.
"""

import csv
import re
import sys
from pathlib import Path

from semlink.evaluation.reading import read_gold


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def main(aida: Path, lists: Path, out: Path) -> None:
    (tables := out / "tables").mkdir(parents=True, exist_ok=True)
    for name, old, new in (("concepts.tsv", "page_id", "id"), ("links.tsv", "_page_id", "_id")):
        header, _, rest = (lists / name).read_text(encoding="utf-8").partition("\n")
        (tables / name).write_text(f"{header.replace(old, new)}\n{rest}", encoding="utf-8")
    titles = {row["page_id"]: row["title"] for row in rows(lists / "concepts.tsv")}
    for split in ("train", "testa"):
        listed = {
            (row["doc"], int(row["mention_index"])): row["page_ids"] for row in rows(lists / f"candidates-{split}.tsv")
        }
        with (out / f"{split}.jsonl").open("w", encoding="utf-8") as file:
            for document in read_gold([aida / f"aida-{split}.tsv"]):
                number = re.findall(r"\d+", document.name)[0]
                for place, mention in enumerate(document.mentions or ()):
                    mention.candidates = [titles[page] for page in listed.get((number, place), "").split()]
                    if mention.concept is None:
                        mention.model_fields_set.discard("concept")
                print(document.model_dump_json(exclude_unset=True), file=file)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

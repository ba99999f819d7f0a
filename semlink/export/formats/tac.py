"""TAC's table of entity discovery and linking, as from 2015. It has no quoting, and its end offsets are inclusive."""

from typing import TextIO

from semlink.export.characters import without_controls
from semlink.export.corpus import Cluster, Corpus

_NO_TYPE = "NA"


def write(corpus: Corpus, file: TextIO) -> None:
    number = 0
    for document in corpus.documents():
        for mention in document.mentions:
            number += 1
            cells = (
                "semlink",
                f"M{number:07}",
                mention.text,
                f"{document.name}:{mention.start}-{mention.end - 1}",
                _answer(mention.cluster),
                _NO_TYPE,
                "NAM" if mention.is_name else "NOM",
                f"{mention.confidence:.4f}",
            )
            print(without_controls("\t".join(" ".join(cell.split()) for cell in cells)), file=file)


def _answer(cluster: Cluster) -> str:
    if cluster.concept is None:
        return f"NIL{int(cluster.id, 16)}"  # counting them would take memory for each
    return cluster.wikidata or cluster.concept.own_id or cluster.concept.title.replace(" ", "_")

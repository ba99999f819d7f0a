"""Attachment scores and speed of a parser on gold trees: score_parser.py NLP LANGUAGE FILE.conllu…

The parser gets raw text. A word is scored if the parser has a word of the same span, and it is no punctuation.
"""

import sys
import time
from collections import Counter
from pathlib import Path

from semlink.arrays import MISSING
from semlink.text import spacy_models
from semlink.text.documents import Document, read_documents
from semlink.text.parsers import choose_parser
from semlink.text.pieces import pieces
from semlink.text.trees import Parse, columns, joined


def arcs(syntax):
    """By a word's span: its head's start, and its relation. Multi-word tokens have no span a word, and are left out."""
    spans = list(zip(syntax.starts.tolist(), syntax.ends.tolist(), strict=True))
    counts = Counter(spans)
    return {
        span: (MISSING if head == MISSING else spans[head][0], str(relation))
        for span, head, relation in zip(spans, syntax.heads, syntax.relations, strict=True)
        if counts[span] == 1
    }


def unconverted(model, text):
    pipeline = spacy_models.load(model)[0]
    return joined(
        one.restore(columns(Parse(spacy_models.sentences_of(pipeline(one.text)), []))) for one in pieces(text)
    )


def report(title, golds, predictions):
    pairs = [
        (arc, found[span])
        for gold, found in zip(map(arcs, golds), map(arcs, predictions), strict=True)
        for span, arc in gold.items()
        if span in found and arc[1] != "punct"
    ]
    attached = [(gold[1], found[1]) for gold, found in pairs if gold[0] == found[0]]
    labelled = sum(gold.partition(":")[0] == found.partition(":")[0] for gold, found in attached)
    print(f"{title}: {len(pairs):,} words, UAS {len(attached) / len(pairs):.1%}, LAS {labelled / len(pairs):.1%}")
    right = Counter(gold for gold, found in attached if gold == found)
    totals = Counter(arc[1] for pair in pairs for arc in pair)
    print("  F1:", ", ".join(f"{name} {2 * right[name] / total:.0%}" for name, total in totals.most_common(35)))


if __name__ == "__main__":
    parser = choose_parser(*sys.argv[1:3])
    documents = list(read_documents([Path(path) for path in sys.argv[3:]], Document))
    texts, golds = [one.text for one in documents], [one.syntax for one in documents]
    parser.parse(["Load the models."])
    started = time.process_time()
    predictions = parser.parse(texts)
    print(f"{sum(map(len, predictions)) / (time.process_time() - started):,.0f} words a second of processor time")
    report("In UD", golds, predictions)
    if parser.library == "spacy":
        report("Unconverted", golds, [unconverted(parser.model, text) for text in texts])

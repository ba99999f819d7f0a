"""Building what Zhou's system knows of each concept: its bags of terms, its vectors and its type."""

import re
from collections.abc import Iterator
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
from numpy.lib.format import open_memmap

from semlink.arrays import Ints, batches
from semlink.features.zhou.bags import Bags, capitalised_runs, content_words, phrase_terms
from semlink.features.zhou.entity_types import DEFINITION, EntityType, types_named
from semlink.features.zhou.spaces import SEED, Spaces
from semlink.features.zhou.texts import Field, stored_bags
from semlink.inventory.annexes import Annex
from semlink.inventory.columns import OWNER, Columns, write_columns
from semlink.inventory.extraction import join_texts
from semlink.inventory.index import Index
from semlink.progress import Advance, Progress
from semlink.text.light import among, analyse
from semlink.text.tokens import phrase_keys

SAMPLE_TEXTS = 4_000
_CHARACTERS_AT_ONCE, _TEXTS_AT_ONCE, _CLUES_AT_ONCE = 1_000_000, 64, 50_000
_TERMS = pa.schema({OWNER: pa.int64(), "term": pa.int32(), "count": pa.uint8(), "weight": pa.float32()})
# "Oslo, Norway (1901)" states two facts. A number alone would be found in too many documents.
_FACT = re.compile(r"[^,;()\n]+")
_LETTER = re.compile(r"[^\W\d_]")

_DESCRIBED = """
    SELECT row, concat_ws(' ', description, text) AS text, coalesce(stated, '') AS stated
    FROM concepts LEFT JOIN prose ON prose.concept = id
    LEFT JOIN (SELECT concept AS id, string_agg(value, chr(10)) AS stated FROM facts GROUP BY concept) USING (id)
    WHERE has_article OR description <> ''
    ORDER BY row
"""
# Noun phrases that say what a concept is, and the votes that each has.
_TYPE_CLUES = r"""
    SELECT row, phrase, votes
    FROM (
        SELECT id, CASE WHEN person THEN 'person' ELSE type END AS phrase, 1000 AS votes FROM concepts
        UNION ALL SELECT DISTINCT concept, infobox, 4 FROM facts
        UNION ALL SELECT concept, regexp_extract(left(text, 500), $definition, 1), 3 FROM prose
        UNION ALL SELECT id, left(description, 100), 3 FROM concepts
        UNION ALL SELECT id, title, 2 FROM concepts WHERE regexp_matches(title, '( \p{Lu}\S*|\))$')
        UNION ALL SELECT concept, title, 1 FROM categories
    ) JOIN concepts USING (id)
    WHERE phrase <> ''
"""


def _build(index: Index, tables: duckdb.DuckDBPyConnection, folder: Path, progress: Progress) -> None:
    size = len(index.concepts["id"])
    total = tables.sql("SELECT count(*) FROM concepts WHERE has_article OR description <> ''").fetchall()[0][0]
    with progress.stage("Reading the concepts' texts", total) as advance:
        rows = _term_rows(index, tables.sql(_DESCRIBED).to_arrow_reader(_TEXTS_AT_ONCE), advance)
        write_columns(folder, "terms", pa.RecordBatchReader.from_batches(_TERMS, rows), size * len(Field))
    with progress.stage("Typing the concepts"):
        np.save(folder / "types.npy", _types(index, tables))
    terms = Columns(folder, "terms")
    concepts = np.flatnonzero(terms.sizes(Field.WHOLE.of(np.arange(size))))
    np.save(folder / "concepts.npy", concepts)
    with progress.stage("Fitting LSI and LDA"):
        sample = np.random.default_rng(SEED).permutation(concepts)[:SAMPLE_TEXTS]
        spaces = Spaces.fitted(stored_bags(terms, Field.WHOLE, sample))
        spaces.write(folder)
    with progress.stage("Finding each text's topics", len(concepts)) as advance:
        directions, topics = (
            open_memmap(folder / f"{name}.npy", "w+", np.float16, (len(concepts), basis.shape[1]))
            for name, basis in (("directions", spaces.axes), ("topics", spaces.word_topics))
        )
        for start in range(0, len(concepts), _TEXTS_AT_ONCE):
            some = slice(start, start + _TEXTS_AT_ONCE)
            bags = stored_bags(terms, Field.WHOLE, concepts[some])
            directions[some], topics[some] = spaces.directions(bags), spaces.topics(bags)
            advance(bags.size)


def _term_rows(index: Index, described: pa.RecordBatchReader, advance: Advance) -> Iterator[pa.RecordBatch]:
    sized = ((row, len(row["text"]) + len(row["stated"]) + 100) for some in described for row in some.to_pylist())
    for batch in batches(sized, _CHARACTERS_AT_ONCE):
        concepts = np.array([row["row"] for row in batch])
        fields = _text_bags(index, [row["text"] for row in batch])
        fields[Field.FACTS] = _fact_bags(index, [row["stated"] for row in batch])
        parts = [
            (field.of(concepts[bags.owners]), bags.terms, bags.counts.clip(max=255), bags.weights.astype(np.float32))
            for field, bags in fields.items()
        ]
        columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
        order = np.argsort(columns[0], kind="stable")
        yield pa.record_batch([column[order] for column in columns], schema=_TERMS)
        advance(len(batch))


def _text_bags(index: Index, texts: list[str]) -> dict[Field, Bags]:
    joined, offsets = join_texts(texts)
    analysis = analyse(joined, index.language)
    owners = np.searchsorted(offsets, analysis.tokens.starts, "right") - 1
    lead = analysis.tokens.starts < (offsets + np.array([len(text.partition("\n\n")[0]) for text in texts]))[owners]
    words, (firsts, names) = content_words(analysis, index), capitalised_runs(analysis)
    return {
        Field.WHOLE: Bags.counted(owners, words, len(texts)).weighted(index),
        Field.LEAD: Bags.counted(owners[lead], words[lead], len(texts)).weighted(index),
        Field.NAMES: Bags.counted(owners[firsts], names, len(texts)),
    }


def _fact_bags(index: Index, values: list[str]) -> Bags:
    facts = [list(filter(_LETTER.search, _FACT.findall(stated))) for stated in values]
    owners = np.repeat(np.arange(len(facts)), list(map(len, facts)))
    keys = phrase_keys([fact for some in facts for fact in some])
    telling = ~among(keys, index.language.function_words)  # yes, no, none
    return Bags.counted(owners[telling], phrase_terms(keys[telling]), len(values))


def _types(index: Index, tables: duckdb.DuckDBPyConnection) -> Ints:
    votes = np.zeros((len(index.concepts["id"]), len(EntityType)), dtype=np.int32)
    for clues in tables.sql(_TYPE_CLUES, params={"definition": DEFINITION}).to_arrow_reader(_CLUES_AT_ONCE):
        named = types_named(clues["phrase"].to_pylist(), index.language)
        np.add.at(votes, (clues["row"].to_numpy(), named), clues["votes"].to_numpy())
    votes[:, EntityType.UNKNOWN] = 0
    types: Ints = votes.argmax(axis=1).astype(np.int8)
    return types


TEXTS = Annex("texts", _build)

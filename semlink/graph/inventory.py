"""An inventory's tables into the graph, beside the inventory that is there.

Nodes have durable ids and are reused, so corpora and users' own edges stay attached. Edges carry the build of their
wiki or mapping. Once the home has switched, or the load has failed, `sweep` removes the edges of other builds and the
nodes left bare.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semlink import memory
from semlink.arrays import batches
from semlink.graph.engine import Engine, column
from semlink.graph.record import Record
from semlink.graph.schema import KEY, NODES
from semlink.home import EMBEDDED
from semlink.inventory.companions import WIKIDATA
from semlink.inventory.manifest import Manifest
from semlink.inventory.mapping import view_wikis
from semlink.inventory.warehouse import connect, files_in
from semlink.inventory.wikis import MAPPING, Wikis
from semlink.progress import Progress

_BYTES_A_ROW = 1_300  # of the memory cap, for each row of a batch
_ROWS_A_PIECE = 122_880  # one of DuckDB's row groups
_NOTABLE_ROWS, _BOLT_ROWS_A_MINUTE, _NEO4J_BYTES_A_ROW = 1_000_000, 3_000_000, 150  # measured on two cores

# `fresh` says that a wiki is not in the graph yet. Any wiki's concepts may have gained counterparts.
_NODES = {
    "Concept": f"""
        SELECT id AS semlink_id, title, wiki AS lang, CASE WHEN NOT own THEN host END AS wiki, own_id AS id,
            page_id, has_article, type, description, wikidata, counterparts
        FROM (
            FROM wiki_concepts WHERE NOT own
            UNION ALL (SELECT DISTINCT ON (id) * FROM wiki_concepts WHERE own ORDER BY rank)
        )
        LEFT JOIN (SELECT concept AS id, label FROM members) USING (id)
        LEFT JOIN (SELECT label, title AS wikidata FROM members WHERE lang = '{WIKIDATA}') USING (label)
        LEFT JOIN (
            SELECT label AS id, list_sort(list(lang || ':' || title)) AS counterparts
            FROM members WHERE lang <> '{WIKIDATA}' AND concept IS DISTINCT FROM label GROUP BY label
        ) USING (id)""",
    "Alias": """
        SELECT alias_id(id, rank) AS semlink_id, text, wiki AS lang,
            round(linked / greatest(seen, 1), 3) AS keyphraseness
        FROM wiki_aliases WHERE fresh(build)""",
    "Category": "SELECT DISTINCT category AS semlink_id, title, wiki AS lang FROM wiki_categories WHERE fresh(build)",
}
# Sorted, so that a batch touches few pages of the store.
EDGE_ROWS = {
    "NAMES": """
        SELECT alias_id(alias, rank) AS alias, concept, count::BIGINT AS count, build AS semlink_build
        FROM wiki_senses WHERE fresh(build) ORDER BY concept, 1""",
    "LINKS_TO": "SELECT source, target, build AS semlink_build FROM wiki_links WHERE fresh(build) ORDER BY ALL",
    "IN_CATEGORY": """
        SELECT concept, category, build AS semlink_build FROM wiki_categories WHERE fresh(build) ORDER BY ALL""",
    "SAME_AS": """
        SELECT concept, label, getvariable('build')::BIGINT AS semlink_build
        FROM members WHERE concept <> label ORDER BY ALL""",
}
_MACROS = """
    CREATE MACRO fresh(build) AS NOT list_contains(getvariable('loaded'), build);
    CREATE MACRO alias_id(key, rank) AS xor(key, rank::BIGINT);  -- one text is an alias of its own in each wiki
"""
_DIGESTS = pa.schema({"label": pa.string(), KEY: pa.int64(), "digest": pa.int64()})
LABELS = tuple(_NODES)


def edge_count(manifests: Iterable[Manifest]) -> int:
    return sum(one.counts[name] for one in manifests for name in ("senses", "inlinks", "category members"))


def row_count(wikis: Wikis, loaded: Sequence[int]) -> int:
    """The nodes and edges of a load. `loaded` has the builds of the wikis that the graph holds already."""
    manifests = wikis.manifests.values()
    fresh = [one for one in manifests if one.build not in loaded]
    named = sum(one.counts["aliases"] + one.counts["categories"] for one in fresh)
    return edge_count(fresh) + named + sum(one.counts["concepts"] for one in manifests)


def announcement(wikis: Wikis, build: int, before: Record) -> dict[str, Any]:
    """What a graph's record says while it is being loaded."""
    manifests = wikis.manifests.values()
    builds = tuple(one.build for one in manifests)
    return {"loading": build, "loading_wikis": builds, "edges": before.edges + edge_count(manifests)}


@contextmanager
def open_tables(wikis: Wikis, build: int, loaded: Sequence[int]) -> Iterator[duckdb.DuckDBPyConnection]:
    """Where `node_rows` and `EDGE_ROWS` run."""
    with (
        TemporaryDirectory(dir=wikis.inventory) as scratch,
        connect(Path(scratch), share=memory.TABLES_WHILE_LOADING) as tables,
    ):
        view_wikis(tables, list(wikis.folders.values()))
        tables.read_parquet(files_in(wikis.inventory / MAPPING, "members.parquet")).create_view("members")
        for name, value in (("build", build), ("loaded", [0, *loaded])):
            tables.execute(f"SET VARIABLE {name} = ?", [value])
        tables.execute(_MACROS)
        yield tables


def node_rows(label: str) -> str:
    properties = ", ".join(name for name in NODES[label] if name != "digest")
    return f"SELECT *, (hash({properties}) >> 1)::BIGINT AS digest FROM ({_NODES[label]})"


def load(engine: Engine, wikis: Wikis, build: int, loaded: Sequence[int], old_edges: int, progress: Progress) -> None:
    total, step = row_count(wikis, loaded), min(engine.rows_at_once, memory.share(1 / _BYTES_A_ROW))
    if engine.address != EMBEDDED and total >= _NOTABLE_ROWS:
        progress.note(
            f"Loading {total:,} nodes and edges through Bolt. Expect about {total / _BOLT_ROWS_A_MINUTE:,.0f} min, "
            f"and {total * _NEO4J_BYTES_A_ROW / 1e9:,.1f} GB of the server's disk, besides its transaction logs."
        )
    with (
        progress.stage("Loading the graph", total) as advance,
        engine.compressing(),
        open_tables(wikis, build, loaded) as tables,
    ):
        tables.from_arrow(_DIGESTS.empty_table()).create("stored")
        for ids in engine.id_ranges(old_edges // 10):
            tables.from_arrow(engine.run("inventory/digests", **ids).cast(_DIGESTS)).insert_into("stored")

        for label in LABELS:
            compared = f"""
                SELECT new.*, old.digest AS old_digest
                FROM ({node_rows(label)}) new
                LEFT JOIN (FROM stored WHERE label = '{label}') old USING ({KEY})
                ORDER BY {KEY}"""
            for rows in _in_steps(tables.sql(compared), step):
                old = pc.field("old_digest")
                engine.add_nodes(label, rows.filter(old.is_null()).drop_columns("old_digest"))
                engine.update_nodes(label, rows.filter(old != pc.field("digest")).drop_columns("old_digest"))
                advance(len(rows))
        for kind, edges in EDGE_ROWS.items():
            for rows in _in_steps(tables.sql(edges), step):
                engine.add_edges(kind, rows)
                advance(len(rows))


def _in_steps(rows: duckdb.DuckDBPyRelation, step: int) -> Iterator[pa.Table]:
    """DuckDB gives sorted rows in small batches, and each load into an embedded table costs as much as it holds."""
    pieces = rows.to_arrow_reader(piece := min(step, _ROWS_A_PIECE))
    return map(pa.Table.from_batches, batches(((some, len(some)) for some in pieces), step - piece + 1))


def sweep(engine: Engine, kept_builds: list[int], edges: int, progress: Progress) -> None:
    ranges = list(engine.id_ranges(edges // 2))
    with progress.stage("Removing the other inventory from the graph", 2 * len(ranges)) as advance:
        for ids in ranges:
            engine.change("inventory/sweep_edges", builds=kept_builds, **ids)
            advance(1)
        for ids in ranges:
            bare = engine.run("inventory/bare_nodes", **ids)
            for label in LABELS:
                nodes = column(bare, KEY)[column(bare, "label", object) == label]
                unwanted = np.setdiff1d(nodes, engine.annotated(label, nodes))
                engine.change_for(f"inventory/delete_{label.lower()}", ids=unwanted.tolist())
            advance(1)

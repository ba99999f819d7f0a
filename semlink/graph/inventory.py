"""An inventory's tables into the graph, beside the inventory that is there.

Nodes have durable ids and are reused, so corpora and users' own edges stay attached. Edges carry their build. Once the
home has switched, or the load has failed, `sweep` removes the edges of the other build and the nodes left bare.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semlink.graph.engine import Engine, column
from semlink.graph.schema import KEY, NODES
from semlink.inventory.manifest import Manifest
from semlink.inventory.warehouse import connect, view_tables
from semlink.progress import Progress

_NODES = {
    "Concept": """
        SELECT id AS semlink_id, title, getvariable('lang') AS lang,
            CASE WHEN NOT own THEN getvariable('wiki') END AS wiki, own_id AS id,
            page_id, has_article, type, description
        FROM concepts""",
    "Alias": """
        SELECT id AS semlink_id, text, getvariable('lang') AS lang,
            round(linked / greatest(seen, 1), 3) AS keyphraseness
        FROM aliases""",
    "Category": "SELECT DISTINCT category AS semlink_id, title, getvariable('lang') AS lang FROM categories",
}
# Sorted, so that a batch touches few pages of the store.
_EDGES = {
    "NAMES": """
        SELECT alias, concept, count::BIGINT AS count, getvariable('build') AS semlink_build
        FROM senses ORDER BY concept, alias""",
    "LINKS_TO": "SELECT source, target, getvariable('build') AS semlink_build FROM links ORDER BY ALL",
    "IN_CATEGORY": "SELECT concept, category, getvariable('build') AS semlink_build FROM categories ORDER BY ALL",
}
_DIGESTS = pa.schema({"label": pa.string(), KEY: pa.int64(), "digest": pa.int64()})


def edge_count(manifest: Manifest) -> int:
    return sum(manifest.counts[name] for name in ("senses", "inlinks", "category members"))


def load(engine: Engine, inventory: Path, build: int, old_edges: int, progress: Progress) -> None:
    manifest = Manifest.read(inventory)
    total = edge_count(manifest) + sum(manifest.counts[name] for name in ("concepts", "aliases", "categories"))
    with (
        progress.stage("Loading the graph", total) as advance,
        TemporaryDirectory(dir=inventory) as scratch,
        connect(Path(scratch), memory="700MB") as tables,
    ):
        view_tables(tables, inventory)
        for name, value in (("lang", manifest.language), ("wiki", manifest.wiki), ("build", build)):
            tables.execute(f"SET VARIABLE {name} = ?", [value])
        tables.from_arrow(_DIGESTS.empty_table()).create("stored")
        for ids in engine.id_ranges(old_edges // 10):
            tables.from_arrow(engine.run("inventory/digests", **ids).cast(_DIGESTS)).insert_into("stored")

        for label, nodes in _NODES.items():
            properties = ", ".join(name for name in NODES[label] if name != "digest")
            compared = f"""
                SELECT new.*, old.digest AS old_digest
                FROM (SELECT *, (hash({properties}) >> 1)::BIGINT AS digest FROM ({nodes})) new
                LEFT JOIN (FROM stored WHERE label = '{label}') old USING ({KEY})
                ORDER BY {KEY}"""
            for batch in tables.sql(compared).to_arrow_reader(engine.rows_at_once):
                rows = pa.table(batch)
                old = pc.field("old_digest")
                engine.add_nodes(label, rows.filter(old.is_null()).drop_columns("old_digest"))
                engine.update_nodes(label, rows.filter(old != pc.field("digest")).drop_columns("old_digest"))
                advance(len(rows))
        for kind, edges in _EDGES.items():
            for batch in tables.sql(edges).to_arrow_reader(engine.rows_at_once):
                engine.add_edges(kind, pa.table(batch))
                advance(len(batch))


def sweep(engine: Engine, keep_build: int, edges: int, progress: Progress) -> None:
    ranges = list(engine.id_ranges(edges // 2))
    with progress.stage("Removing the other inventory from the graph", 2 * len(ranges)) as advance:
        for ids in ranges:
            engine.change("inventory/sweep_edges", build=keep_build, **ids)
            advance(1)
        for ids in ranges:
            bare = engine.run("inventory/bare_nodes", **ids)
            for label in _NODES:
                nodes = column(bare, KEY)[column(bare, "label", object) == label]
                unwanted = np.setdiff1d(nodes, engine.annotated(label, nodes))
                engine.change_for(f"inventory/delete_{label.lower()}", ids=unwanted.tolist())
            advance(1)

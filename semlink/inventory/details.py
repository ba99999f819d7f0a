"""What the inventory's tables say about given concepts, for a user's rules."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa

from semlink.arrays import Ints

DETAILS = {
    "concept_type": """
        SELECT id AS concept, lower(type) FROM concepts WHERE type IS NOT NULL
        UNION SELECT id, 'person' FROM concepts WHERE person""",
    "category": "SELECT concept, title FROM categories",
    "cell": "SELECT concept, cell.key, cell.value ->> '$' FROM table_rows, json_each(cells) cell",
}


def read_details(inventory: Path, name: str, concepts: Ints) -> list[tuple[Any, ...]]:
    """Sorted rows that start with the concept's id."""
    from semlink.inventory.warehouse import connect, view_tables  # DuckDB is slow to import, and only rules need it

    with TemporaryDirectory() as scratch, connect(Path(scratch), memory="300MB") as tables:
        view_tables(tables, inventory)
        tables.register("wanted", pa.table({"concept": concepts}))
        return tables.sql(f"FROM ({DETAILS[name]}) SEMI JOIN wanted USING (concept) ORDER BY ALL").fetchall()

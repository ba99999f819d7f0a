"""Staged rows to the inventory's tables and index, aggregated out of core by DuckDB."""

import glob
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
from duckdb.func import ARROW

from semlink import memory
from semlink.arrays import Ints
from semlink.errors import HomeError
from semlink.inventory.columns import write_columns
from semlink.inventory.companions import WIKIDATA
from semlink.inventory.identity import OWN_SOURCE, durable_id
from semlink.inventory.manifest import fewest_anchors
from semlink.inventory.staging import SCHEMAS, Staging
from semlink.languages import language
from semlink.text.tokens import phrase_keys, prefix_keys, simplified
from semlink.wiki.site import Site

THREAD_BYTES = 250_000_000  # what each of DuckDB's threads needs of its limit

_TITLES_AT_ONCE = 25_000
_COMPRESSION = "COMPRESSION zstd, COMPRESSION_LEVEL 1, DICTIONARY_SIZE_LIMIT 0"  # hashes and names seldom repeat
_TABLES = (
    "concepts", "redirects", "aliases", "senses", "anchors", "red_links", "links", "categories", "language_links",
    "facts", "prose", "contexts", "leads", "words", "table_rows", "category_parents",
)  # fmt: skip
# Each table of the index, and the table that its owners are rows of.
_INDEX = {
    "aliases": None, "senses": "aliases", "sense_sources": "senses", "concepts": None, "titles": None,
    "names": "concepts", "descriptors": "concepts", "inlinks": "concepts", "words": None, "contexts": None,
    "leads": "concepts", "given_names": None, "generated": None,
}  # fmt: skip
_PHRASES = """
    SELECT key, max(alias) AS alias, bool_or(continues) AS continues
    FROM (
        SELECT alias AS key, alias_row AS alias, false AS continues FROM alias_texts
        UNION ALL
        SELECT unnest(prefix_keys(text)), -1, true FROM alias_texts
    )
    GROUP BY key ORDER BY key
"""
_COUNTS = {
    "articles": "page WHERE kind = 'article'",
    "redirects": "page WHERE kind = 'redirect'",
    "disambiguation pages": "page WHERE kind = 'disambiguation'",
    "links in articles": "staged_links SEMI JOIN (FROM page WHERE kind = 'article') USING (page)",
    "links on disambiguation pages": "staged_links SEMI JOIN (FROM page WHERE kind = 'disambiguation') USING (page)",
    "concepts": "concepts",
    "concepts without an article": "concepts WHERE NOT has_article AND NOT own",
    "concepts of your own": "concepts WHERE own",
    "aliases": "aliases",
    "senses": "senses",
    "inlinks": "links",
    "categories": "(SELECT DISTINCT category FROM categories)",
    "category members": "categories",
    "language links": f"language_links WHERE lang <> '{WIKIDATA}'",
    "ids of Wikidata": f"language_links WHERE lang = '{WIKIDATA}'",
}
_LOST_LINKS = (
    "staged_links link SEMI JOIN (FROM page WHERE kind = 'article') USING (page) "
    "ANTI JOIN resolution ON resolution.key = link.target LEFT JOIN ending ON ending.key = link.target "
    "LEFT JOIN page ON page.key = coalesce(ending.target, link.target) "
)
LINKS_TO_NOWHERE = "links that lead nowhere"
_SKIPPED = {
    "earlier pages of a repeated title": "staged_pages ANTI JOIN page USING (page)",
    "redirects in a loop": "page ANTI JOIN ending USING (key) WHERE kind = 'redirect'",
    "redirects to no concept": "ending ANTI JOIN resolution USING (key)",
    "links to disambiguation pages": _LOST_LINKS + "WHERE page.kind = 'disambiguation'",
    LINKS_TO_NOWHERE: _LOST_LINKS + "WHERE page.kind IS DISTINCT FROM 'disambiguation'",
}


@contextmanager
def connect(scratch: Path, threads: int = 2, share: float = memory.TABLES) -> Iterator[duckdb.DuckDBPyConnection]:
    """A database for work that may not fit into memory."""
    limit = memory.share(share)
    settings = {
        "memory_limit": f"{limit}B",
        "temp_directory": str(scratch / "spill"),
        "preserve_insertion_order": "false",
    }
    try:
        with duckdb.connect(config={**settings, "threads": min(threads, limit // THREAD_BYTES or 1)}) as connection:
            # Scratch needs no log, and DuckDB misnames the log of a path that holds a question mark.
            file = duckdb.ConstantExpression(str(scratch / "work.duckdb"))
            connection.execute(f"ATTACH {file} AS work (RECOVERY_MODE no_wal_writes); USE work")
            connection.execute("SET enable_progress_bar = false")
            yield connection
    except duckdb.OutOfMemoryException as error:
        raise HomeError(
            f"The tables in {scratch} need more memory or disk. Give ingest a larger --memory, and check the free disk "
            f"space. {str(error).splitlines()[0]}"
        ) from error
    except duckdb.Error as error:
        raise HomeError(f"The tables in {scratch} could not be built. Check the free disk space. {error}") from error


class Warehouse:
    def __init__(self, database: duckdb.DuckDBPyConnection, staging: Staging, inventory: Path) -> None:
        self._database, self._staging, self._inventory = database, staging, inventory
        self.index = inventory / "index"
        define(database, "phrase_key", lambda texts: pa.array(phrase_keys(texts)), "BIGINT")
        define(database, "prefix_keys", lambda texts: _lists(*prefix_keys(texts), len(texts)), "BIGINT[]")
        define(database, "own_title_key", _title_keys(OWN_SOURCE), "BIGINT")

    def resolve(self, site: Site, *, partial: bool) -> None:
        """Settle the concepts and senses, and write the lexicon that the second pass needs."""
        self._view_staged()
        database, spoken = self._database, language(site.language)
        define(database, "title_key", _title_keys(site.host), "BIGINT")
        run_script(database, "pages.sql", partial=partial)
        if spoken.han_variants:
            define_simplified(database)
            run_script(database, "han_variants.sql")
        ending, fewest = f" ({spoken.disambiguation_qualifier})", fewest_anchors(self._count("article"))
        run_script(database, "resolve.sql", disambiguation_ending=ending, fewest_anchors=fewest)
        self.index.mkdir()
        write_columns(self.index, "phrases", self._database.sql(_PHRASES).to_arrow_reader())

    def titles(self) -> Iterator[tuple[int, list[str]]]:
        """The concepts', in batches, each with its first row."""
        for first in range(0, self._count("concepts"), _TITLES_AT_ONCE):
            some = "SELECT title FROM concepts WHERE row >= ? AND row < ? ORDER BY row"
            rows = self._database.sql(some, params=[first, first + _TITLES_AT_ONCE]).to_arrow_table()
            yield first, rows["title"].to_pylist()

    def write_tables(self) -> None:
        self._view_staged()
        run_script(self._database, "tables.sql")
        (self._inventory / "tables").mkdir()
        for name in _TABLES:
            path = self._inventory / "tables" / f"{name}.parquet"
            rows = 2048 if name == "prose" else 122_880
            self._database.execute(f"COPY {name} TO ? ({_COMPRESSION}, ROW_GROUP_SIZE {rows})", [str(path)])

    def write_index(self) -> None:
        run_script(self._database, "index.sql")
        for name, owner in _INDEX.items():
            owners = self._count(owner) if owner else None
            write_columns(self.index, name, self._database.table(f"index_{name}").to_arrow_reader(), owners)

    def summary(self) -> tuple[dict[str, int], dict[str, int]]:
        """What was kept, and what was skipped."""
        return (
            {name: self._count(rows) for name, rows in _COUNTS.items()},
            {name: self._count(rows) for name, rows in _SKIPPED.items()},
        )

    def _view_staged(self) -> None:
        for kind in SCHEMAS:
            self._database.read_parquet(files_in(self._staging.folder / kind)).create_view(f"staged_{kind}")

    def _count(self, rows: str) -> int:
        return int(self._database.execute(f"SELECT count(*) FROM {rows}").fetchall()[0][0])


def define(
    database: duckdb.DuckDBPyConnection, name: str, function: Callable[[list[str]], pa.Array], result: str
) -> None:
    """An SQL function of one text."""
    text, returned = duckdb.sqltype("VARCHAR"), duckdb.sqltype(result)
    database.create_function(name, lambda texts: function(texts.to_pylist()), [text], returned, type=ARROW)


def define_simplified(database: duckdb.DuckDBPyConnection) -> None:
    define(database, "simplified", lambda titles: pa.array(map(simplified, titles), pa.string()), "VARCHAR")


def run_script(database: duckdb.DuckDBPyConnection, script: str, **variables: object) -> None:
    for name, value in variables.items():
        database.execute(f"SET VARIABLE {name} = ?", [value])
    database.execute(Path(__file__).with_name(script).read_text(encoding="utf-8"))


def view_tables(database: duckdb.DuckDBPyConnection, inventory: Path) -> None:
    """A view of each of a finished inventory's tables."""
    for table in (inventory / "tables").glob("*.parquet"):
        database.read_parquet(files_in(table.parent, table.name)).create_view(table.stem)


def files_in(folder: Path, pattern: str = "*.parquet") -> str:
    """A pattern for DuckDB, in which the folder's own name means nothing special."""
    return str(Path(glob.escape(str(folder))) / pattern)


def _title_keys(source: str) -> Callable[[list[str]], pa.Array]:
    return lambda titles: pa.array([durable_id(source, title) for title in titles], pa.int64())


def _lists(owners: Ints, keys: Ints, size: int) -> pa.Array:
    return pa.ListArray.from_arrays(np.searchsorted(owners, np.arange(size + 1)), keys)

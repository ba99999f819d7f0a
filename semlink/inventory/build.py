"""One wiki's dumps, and tables, to its finished folder."""

import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from semlink.errors import InputError
from semlink.inventory.companions import load_companions
from semlink.inventory.concept_types import TYPES
from semlink.inventory.generated import stage_title_keys
from semlink.inventory.index import Index
from semlink.inventory.keyphrases import count_occurrences
from semlink.inventory.manifest import Manifest
from semlink.inventory.reading import CUT_DUMPS, read_dumps
from semlink.inventory.staging import Staging
from semlink.inventory.user_tables import stage_table
from semlink.inventory.warehouse import Warehouse, connect
from semlink.languages import language_code
from semlink.progress import SILENT, Progress
from semlink.wiki.dump import read_site
from semlink.wiki.site import Site
from semlink.wiki.sql_dumps import read_head
from semlink.workers import Workers

GIVEN_TABLES = "given"  # copies, for the next ingest of the wiki


@dataclass(frozen=True)
class Sources:
    dumps: Sequence[Path] = ()
    tables: Sequence[Path] = ()
    partial: bool = False
    language: str | None = None  # where no dump names one
    keep_truncated: bool = False
    companions: Sequence[Path] = ()  # the wikis' SQL tables
    link_tables: Sequence[Path] = ()
    replace: bool = False  # the home's other wikis and tables go


def build_inventory(
    sources: Sources, inventory: Path, workers: Workers, progress: Progress, resume: Path | None = None
) -> Manifest:
    sites, site, tables = _sites(sources), site_of(sources), list(dict.fromkeys(sources.tables))
    staging = Staging(inventory / "staging")
    staging.create()
    for number, table in enumerate(tables):
        with progress.stage(f"Reading {table.name}"):
            stage_table(staging, site, table, str(number), progress)
            (kept := inventory / GIVEN_TABLES / str(number)).mkdir(parents=True)
            (shutil.copytree if table.is_dir() else shutil.copyfile)(table, kept / table.resolve().name)
    read = read_dumps(sites, staging, resume or staging.folder, workers, progress, keep_cut=sources.keep_truncated)
    with connect(staging.folder, workers.count) as database:
        warehouse = Warehouse(database, staging, inventory)
        load_companions(database, list(map(read_head, sources.companions)), site, progress)
        with progress.stage("Resolving links and names"):
            warehouse.resolve(site, partial=sources.partial)
        with progress.stage("Counting keyphrases", len(read.parts)) as advance:
            for _ in workers.map(partial(count_occurrences, staging, warehouse.index), read.parts):
                advance(1)
        with progress.stage("Generating the titles' forms"):
            for _ in workers.map(partial(stage_title_keys, staging, site.language), warehouse.titles()):
                pass
        workers.stop()
        with progress.stage("Writing the tables"):
            warehouse.write_tables()
        with progress.stage("Compiling the index"):
            warehouse.write_index()
        counts, skipped_counts = warehouse.summary()
    shutil.rmtree(staging.folder)
    if sites and not counts["articles"]:
        names = ", ".join(map(str, sites))
        raise InputError(f"There is no article among the {read.pages:,} pages of {names}. Give a pages-articles dump.")
    manifest = Manifest(
        wiki=site.host,
        language=site.language,
        capitalises=site.capitalises,
        build=time.time_ns(),
        dumps=[str(dump.resolve()) for dump in sites],
        companions=[str(table.resolve()) for table in sources.companions],
        tables=[table.resolve().name for table in tables],
        partial=sources.partial,
        counts={"pages": read.pages, **counts},
        skipped={
            "pages of other namespaces": read.other_pages,
            "texts too large or too slow to parse": len(read.skipped_titles),
            CUT_DUMPS: len(read.cut_dumps),
            **skipped_counts,
        },
        skipped_pages=read.skipped_titles,
    )
    manifest.write(inventory)
    with progress.stage("Finding the concepts' types"):
        TYPES.ensure(Index(inventory), SILENT)  # now, so that linking by default never writes to the inventory
    return manifest


def site_of(sources: Sources) -> Site:
    return next(iter(_sites(sources).values()), None) or _completed(Site(), [], sources)


def _sites(sources: Sources) -> dict[Path, Site]:
    """Each dump's site, all checked before the long work starts."""
    sites = {dump: read_site(dump) for dump in {dump.resolve(): dump for dump in sources.dumps}.values()}
    if len(named := {site.host: dump for dump, site in sites.items() if site.host}) > 1:
        listed = " and ".join(f"{dump} ({host})" for host, dump in list(named.items())[:2])
        raise InputError(f"{listed} are from different wikis. A home holds one a language: give each its own --home.")
    return {dump: _completed(site, list(sites.values()), sources) for dump, site in sites.items()}


def _completed(site: Site, parts: list[Site], sources: Sources) -> Site:
    code = language_code(sources.language or next((part.language for part in parts if part.language), "en"))
    return replace(site, language=code, host=next((part.host for part in parts if part.host), f"{code}.wikipedia.org"))

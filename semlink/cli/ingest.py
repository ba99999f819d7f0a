from pathlib import Path
from typing import Annotated

import typer

from semlink.cli.options import GraphOption, HomeOption, WorkersOption


def ingest(
    dumps: Annotated[
        list[Path] | None,
        typer.Argument(metavar="DUMP", help="MediaWiki XML, plain or compressed, in any number of parts."),
    ] = None,
    partial: Annotated[
        bool,
        typer.Option("--partial", help="The dump is part of a wiki: a linked title without a page is a concept too."),
    ] = False,
    tables: Annotated[
        list[Path] | None,
        typer.Option(help="A table of your own concepts, or a folder of tables about the wiki's. May be repeated."),
    ] = None,
    lang: Annotated[str | None, typer.Option(help="The language's code. By default the dump's own, else en.")] = None,
    home: HomeOption = None,
    graph: GraphOption = None,
    workers: WorkersOption = None,
) -> None:
    """Build the inventory from a wiki's dumps and your tables. It replaces the last one; linked corpora stay."""
    from semlink.cli.display import ShownProgress
    from semlink.cli.summaries import show_inventory
    from semlink.home import Home
    from semlink.inventory.build import Sources
    from semlink.linker import ingesting

    sources = Sources(dumps or (), tables or (), partial, lang)
    show_inventory(ingesting.ingest(Home(home), sources, graph=graph, workers=workers, progress=ShownProgress()))

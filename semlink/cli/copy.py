from typing import Annotated

import typer

from semlink.cli.options import HomeOption


def copy(
    graph: Annotated[
        str, typer.Argument(metavar="GRAPH", help="Where to: embedded, local, or a bolt:// or neo4j:// address.")
    ],
    home: HomeOption = None,
) -> None:
    """Copy the home's whole graph from embedded to Neo4j, or back, and use the copy from now on."""
    from semlink.cli.display import ShownProgress
    from semlink.home import Home
    from semlink.linker.copying import copy_graph

    progress = ShownProgress()
    if copied := copy_graph(Home(home), graph, progress):
        progress.note(
            f"Copied nodes {copied.nodes:,}, edges {copied.edges:,}. This home now uses the graph {graph}. "
            f"The graph {copied.source} keeps its data, and is no longer used."
        )
    else:
        progress.note(f"This home uses the graph {graph} already.")

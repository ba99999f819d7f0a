from typing import Annotated

import typer

from semlink.cli.options import GraphOption, HomeOption
from semlink.cli.parameters import ParametersArgument, read_parameters

app = typer.Typer(help="Run a Neo4j Community server for this home, without Docker.", no_args_is_help=True)


@app.command()
def start(home: HomeOption = None) -> None:
    """Start the server on loopback. The first start downloads it."""
    from semlink.cli.display import ShownProgress
    from semlink.cli.summaries import show_server
    from semlink.graph.server import LocalServer
    from semlink.home import Home

    server = LocalServer(Home(home).server)
    show_server(server, server.start(ShownProgress()))


@app.command()
def stop(home: HomeOption = None) -> None:
    """Stop the server. Its data stays in the home."""
    from semlink.cli.display import ShownProgress
    from semlink.graph.server import LocalServer
    from semlink.home import Home

    progress = ShownProgress()
    with progress.stage("Stopping Neo4j"):
        stopped = LocalServer(Home(home).server).stop()
    progress.note("Neo4j has stopped." if stopped else "Neo4j was not running.")


@app.command()
def status(home: HomeOption = None) -> None:
    """Say whether the server runs, and how to reach it. Exits with 3 if it does not."""
    from semlink.cli.summaries import show_server
    from semlink.graph.server import LocalServer
    from semlink.home import Home

    server = LocalServer(Home(home).server)
    if not (access := server.running()):
        print("Neo4j is stopped. Start it with `semlink neo4j start`.")
        raise typer.Exit(3)
    show_server(server, access)


@app.command()
def browse(
    name: Annotated[str, typer.Argument(metavar="QUERY", help="A saved query's name.")] = "cluster_graph",
    parameters: ParametersArgument = None,
    page: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Browser's page for a server of your own, if not on its port 7474."),
    ] = None,
    launch: Annotated[bool, typer.Option("--open/--no-open", help="Open the address, or only print it.")] = True,
    home: HomeOption = None,
    graph: GraphOption = None,
) -> None:
    """Open Neo4j Browser with a saved query in its editor: by default, the most widespread clusters."""
    import webbrowser

    from semlink.cli.display import ShownProgress
    from semlink.home import Home
    from semlink.linker.browsing import query_address

    if "=" in name:  # parameters of the default query
        name, parameters = "cluster_graph", [name, *(parameters or ())]
    address, login = query_address(Home(home), name, read_parameters(parameters), graph=graph, page=page)
    print(address, flush=True)
    ShownProgress().note(f"{login} Then press the editor's Run button.")
    if launch and not webbrowser.open(address):
        ShownProgress().note("No web browser was found. Open the address in one.")


@app.command()
def style() -> None:
    """Print the GraSS style sheet, to drop onto the Neo4j Browser of a server of your own."""
    from semlink.graph.browser import style_sheet

    print(style_sheet(), end="")

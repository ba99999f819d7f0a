import typer

from semlink.cli.options import HomeOption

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

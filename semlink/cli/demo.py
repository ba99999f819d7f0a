from semlink.cli.options import GraphOption, HomeOption


def demo(home: HomeOption = None, graph: GraphOption = None) -> None:
    """Ingest a small invented wiki and link a few texts. An inventory of your own is never replaced."""
    import shlex

    from semlink.cli.display import ShownProgress, console, table
    from semlink.cli.summaries import show_server
    from semlink.demo import NIL_CLUSTERS_QUERY, run_demo, write_demo_report
    from semlink.graph.server import LocalServer
    from semlink.home import LOCAL, Home

    out = console()
    shown = run_demo(Home(home), graph, ShownProgress())
    for title, rows in shown.cases.items():
        out.print(table(("document", "text", "answer"), rows, title))
    place = "" if shown.home.path == Home().path else f" --home {shlex.quote(str(shown.home.path))}"
    print(f'It is all in the graph. Try:\n  semlink query{place} "{NIL_CLUSTERS_QUERY}"')
    server = LocalServer(shown.home.server)
    if shown.home.state.graph == LOCAL and (access := server.running()):
        print()
        show_server(server, access)
        print(f"See the clusters with: semlink neo4j browse{place}")
        print(f"Stop it with: semlink neo4j stop{place}")
    print(f"\nThe texts, clusters and evidence are in a report: {write_demo_report(shown.home).as_uri()}")

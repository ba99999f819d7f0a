"""A saved query, as an address of Neo4j Browser."""

import os
from collections.abc import Mapping

from semlink.errors import GraphError
from semlink.graph.browser import browser_address, with_query
from semlink.graph.server import USER, LocalServer
from semlink.graph.store import open_store
from semlink.home import EMBEDDED, LOCAL, Home
from semlink.linker.querying import saved_query


def query_address(
    home: Home, name: str, parameters: Mapping[str, str], *, graph: str | None = None, page: str | None = None
) -> tuple[str, str]:
    """The address, which holds no password, and how to log in."""
    cypher = saved_query(name).written_out(parameters)
    with open_store(home, graph, write=False) as store:
        graph = store.engine.address
    if graph == EMBEDDED:
        raise GraphError(
            "Neo4j Browser cannot show the embedded graph. Try `semlink report`, or run `semlink neo4j start` and "
            "ingest with --graph local."
        )
    server = LocalServer(home.server)
    if graph == LOCAL and (access := server.running()):
        return with_query(access.browser, cypher), f"Log in as {USER}, with the password in {server.access_file}."
    user = os.environ.get("NEO4J_USERNAME") or USER
    address = browser_address(graph, user, page, os.environ.get("NEO4J_DATABASE"))
    return with_query(address, cypher), f"Log in as {user}, and drop the output of `semlink neo4j style` onto the page."

"""Neo4j and the embedded engine behind one interface. The only code that runs Cypher."""

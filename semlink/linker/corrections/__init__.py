"""Users' corrections: hard constraints, kept in the graph."""

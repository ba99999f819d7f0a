"""Joint entity linking, NIL recognition and cross-document clustering, kept in a graph."""

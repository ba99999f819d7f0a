"""A whole graph from one engine to the other, with what users have added to it."""

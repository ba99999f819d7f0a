"""A dump's bytes to pages, links and prose."""

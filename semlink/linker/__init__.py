"""The pipeline: ingest, link and query."""

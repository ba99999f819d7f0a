"""Linking and explanations over HTTP. Nothing here changes a home."""

MAX_BODY_BYTES = 1_000_000

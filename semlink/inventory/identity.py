"""Ids that are the same in every build, so that stored answers outlive an ingest."""

from hashlib import blake2b

OWN_SOURCE = "table"  # where a wiki's concept has the wiki's host


def durable_id(source: str, name: str) -> int:
    """A non-negative 63-bit id for a title of a wiki, or an id of the user's table."""
    return int.from_bytes(blake2b(f"{source}|{name}".encode(), digest_size=8).digest()) >> 1


def own_id(given: str) -> int:
    """For the user's concept with this id."""
    return durable_id(OWN_SOURCE, f"id:{given}")

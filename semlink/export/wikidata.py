"""Wikidata's ids. A wiki's XML dump has none, so they come from a table of the user's."""

import re
from pathlib import Path

from semlink.errors import InputError
from semlink.home import Home
from semlink.inventory.index import open_index
from semlink.inventory.kb_ids import KbIds, read_kb_ids
from semlink.progress import Progress

ENTITY = "http://www.wikidata.org/entity/"

_ID = re.compile(r"(?:https?://www\.wikidata\.org/(?:entity|wiki)/)?(Q[1-9][0-9]*)")


def read_wikidata(home: Home, table: Path, progress: Progress) -> KbIds:
    """An id may be written as its address, as Wikidata's query service does."""
    ids = read_kb_ids(table, open_index(home.inventory()), progress)
    for concept, written in ids.items():
        if not (found := _ID.fullmatch(written)):
            raise InputError(f'{table} gives "{concept[0]}" the id "{written}". Write a Wikidata id, such as Q42.')
        ids[concept] = found[1]
    return ids

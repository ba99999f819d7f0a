"""A user's table from titles to the ids of their own knowledge base (Charton et al. §4.4)."""

from pathlib import Path

import numpy as np

from semlink.arrays import MISSING
from semlink.errors import InputError
from semlink.inventory.index import Index
from semlink.inventory.user_tables import table_rows
from semlink.progress import Progress
from semlink.text.queries import NIL_ID

KbIds = dict[tuple[str, str | None], str]  # by a concept's title and own id, which is how an answer names it


def read_kb_ids(path: Path, index: Index, progress: Progress) -> KbIds:
    """Where redirects lead several rows to one concept, the row with its own title counts, or else the first."""
    written, ids = [], []
    for place, row in table_rows(path, ("title", "id"), quoted=True):
        if "title" not in row or not row.get("id", "").isprintable():
            raise InputError(f"{place} has no title, or an id with a tab or line break. Correct the row, or drop it.")
        if not NIL_ID.fullmatch(row.get("id", "")):
            written.append(row["title"])
            ids.append(row["id"])
    concepts = index.titled(written)
    known = np.flatnonzero(concepts != MISSING)
    if not len(known):
        raise InputError(
            f"{path} gives no concept of the inventory an id. Fill its title column with the wiki's titles."
        )
    if unknown := np.flatnonzero(concepts == MISSING).tolist():
        progress.note(f'{path}: the inventory lacks {len(unknown):,} titles, such as "{written[unknown[0]]}".')
    titles, own_ids = index.titles_of(concepts[known]), index.concepts.texts("own_id", concepts[known])
    rows = zip(known.tolist(), titles, own_ids, strict=True)
    found: KbIds = {}
    overruled = []
    for at, title, own_id in sorted(rows, key=lambda row: written[row[0]].replace("_", " ") != row[1]):
        if found.setdefault((title, own_id or None), ids[at]) != ids[at]:
            overruled.append(ids[at])
    if overruled:
        progress.note(
            f'{path}: {len(overruled):,} ids are not used, such as "{overruled[0]}". Their concept has another.'
        )
    return found

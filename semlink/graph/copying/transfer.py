"""The rows of one graph streamed into another."""

from collections.abc import Iterator

from semlink.arrays import batches
from semlink.errors import GraphError
from semlink.graph.copying.parts import HOME_LABEL, Columns, Part, Row, Source, Target
from semlink.progress import Advance, Progress

_BATCH_BYTES, _ROW_BYTES = 2_000_000, 100


def transfer(source: Source, target: Target, columns: Columns, progress: Progress) -> None:
    with progress.stage("Copying nodes and edges", sum(part.count for part in columns)) as advance:
        for part in columns:
            target.add(part, _batches(source, part, advance))


def _batches(source: Source, part: Part, advance: Advance) -> Iterator[list[Row]]:
    count = 0
    for rows in batches(((row, _size(row)) for row in source.rows(part)), _BATCH_BYTES):
        if part == Part(HOME_LABEL):
            del rows[0][1]["record"]  # the target has its own, which must not say too soon that it is whole
        yield rows
        count += len(rows)
        advance(len(rows))
    if count != part.count:  # the home's lock does not hold back Neo4j's other clients
        raise GraphError(
            f"The graph had {part.count:,} of {part} when the copy began, and {count:,} were read. "
            "Copy again while nothing else writes to it."
        )


def _size(row: Row) -> int:
    return _ROW_BYTES + sum(len(value) for value in row[1].values() if isinstance(value, str | bytes | list))

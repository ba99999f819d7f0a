"""The types of the properties that users have added, and those that the two engines cannot both hold."""

from datetime import date, datetime
from typing import Any

from semlink.graph.copying.parts import MARK, Columns, Part, Source, quoted, refusal
from semlink.graph.schema import BYTES, FLAG, FLOAT, INT, KEY, TEXT, TEXTS

DATE, LOCAL_TIME, UTC_TIME = "DATE", "TIMESTAMP", "TIMESTAMP_TZ"
LIST = "[]"  # after the type of its items; alone for an empty list

_TYPES = {bool: FLAG, int: INT, float: FLOAT, str: TEXT, bytes: BYTES, date: DATE}


def survey(source: Source) -> Columns:
    """Reads only. Raises if anything would be lost."""
    columns = {part: _columns(source, part) for part in source.parts()}
    for part, types in columns.items():  # the embedded graph has one table for all edges of a type
        for other in (other for other in columns if part.ends and other.ends and other.name == part.name):
            for name, kind in columns[other].items():
                _unite(types, name, kind, f"[:{part.name}]", source.obstacles)
    if source.obstacles:
        raise refusal(source.obstacles)
    return {
        part: {name: TEXTS if kind == LIST else kind for name, kind in types.items()} for part, types in columns.items()
    }


def _columns(source: Source, part: Part) -> dict[str, str]:
    types, unfit = dict(part.known), {}
    for properties in source.additions(part):
        for name, value in properties.items():
            if name in (KEY, MARK) and name not in part.known:
                unfit[name] = "whose name is semlink's own"
            elif kind := _type_of(value):
                _unite(types, name, kind, str(part), source.obstacles)
            else:
                unfit.setdefault(name, f"with the value {value!s:.60}")
    source.obstacles += [f"the property {quoted(name)} of {part}, {why}" for name, why in unfit.items()]
    for name in (part.name, *types):
        quoted(name)
    return types


def _unite(types: dict[str, str], name: str, kind: str, owner: str, obstacles: list[str]) -> None:
    had = types.setdefault(name, kind)
    if had == LIST and kind.endswith(LIST):
        types[name] = kind
    elif had != kind and not (kind == LIST and had.endswith(LIST)):
        obstacle = f"the property {quoted(name)} of {owner}, which is both {' and '.join(sorted((had, kind)))}"
        obstacles += [obstacle] * (obstacle not in obstacles)


def _type_of(value: Any) -> str | None:
    if isinstance(value, list):
        kinds = {None if isinstance(item, list | bytes) else _type_of(item) for item in value}
        return None if None in kinds or len(kinds) > 1 else f"{next(iter(kinds), '')}{LIST}"
    if isinstance(value, datetime):
        return UTC_TIME if value.tzinfo else LOCAL_TIME
    return None if isinstance(value, int) and not -(2**63) <= value < 2**63 else _TYPES.get(type(value))

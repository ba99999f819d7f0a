"""The Cypher and ASP files."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent


@cache
def cypher(name: str) -> str:
    return (_ROOT / "cypher" / f"{name}.cypher").read_text(encoding="utf-8")


@cache
def asp(name: str) -> str:
    return (_ROOT / "asp" / f"{name}.lp").read_text(encoding="utf-8")

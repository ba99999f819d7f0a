"""Running a program of `asp/` on facts. Facts are small whole numbers only: no user's text reaches clingo."""

import clingo
import numpy as np

from semlink import resources
from semlink.arrays import Ints


def derive(program: str, **facts: tuple[Ints, ...]) -> list[tuple[str, ...]]:
    """The arguments of the shown atoms of the program's one answer set."""
    control = clingo.Control(["--warn=none"])
    control.add(resources.asp(program))
    for name, columns in facts.items():
        fact = f"{name}({','.join(['%d'] * len(columns))})."
        control.add(fact * len(columns[0]) % tuple(np.column_stack(columns).ravel().tolist()))
    control.ground()
    with control.solve(yield_=True) as models:
        shown = [str(symbol) for symbol in next(iter(models)).symbols(shown=True)]
    return [tuple(atom[atom.index("(") + 1 : -1].split(",")) for atom in shown]

"""Running the programs of `asp/`. Their facts are small whole numbers only: no user's text reaches them."""

import clingo
import numpy as np

from semlink import resources
from semlink.arrays import Ints


def grounded(program: str, **facts: tuple[Ints, ...]) -> clingo.Control:
    control = clingo.Control(["--warn=none"])
    control.add(resources.asp(program))
    for name, columns in facts.items():
        fact = f"{name}({','.join(['%d'] * len(columns))})."
        control.add(fact * len(columns[0]) % tuple(np.column_stack(columns).ravel().tolist()))
    control.ground()
    return control


def derive(program: str, **facts: tuple[Ints, ...]) -> list[tuple[str, ...]]:
    """The arguments of the shown atoms of the program's one answer set."""
    control = grounded(program, **facts)  # a handle does not keep it alive
    with control.solve(yield_=True) as models:
        [shown] = ([str(symbol) for symbol in model.symbols(shown=True)] for model in models)
    return [tuple(atom[atom.index("(") + 1 : -1].split(",")) for atom in shown]


def minimal_core(control: clingo.Control, assumed: list[int], given: tuple[int, ...] = ()) -> list[int] | None:
    """Assumed literals that cannot all hold with the given ones, and of which none can be spared. None if all can."""

    def core(literals: list[int]) -> list[int] | None:
        found: set[int] = set()
        failed = control.solve(assumptions=[*given, *literals], on_core=found.update).unsatisfiable
        return [literal for literal in literals if literal in found] if failed else None

    if (needed := core(assumed)) is None:
        return None
    for literal in list(needed):
        if literal in needed and (fewer := core([other for other in needed if other != literal])) is not None:
            needed = fewer
    return needed

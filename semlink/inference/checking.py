"""The independent check of an answer against the hard formulas."""

import numpy as np

from semlink.arrays import Ints
from semlink.errors import SolverError
from semlink.inference.logic import derive


def check(size: int, **facts: tuple[Ints, ...]) -> None:
    """`asp/check.lp` describes the facts."""
    if violations := derive("check", mention=(np.arange(size),), **facts):
        formulas = ", ".join(sorted({formula for formula, _ in violations}))
        raise SolverError(
            f"The solver's answer breaks {formulas}, and was not stored. This is a fault in semlink or in CBC: "
            "please report it with the input."
        )

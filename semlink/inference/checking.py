"""The independent check of an answer against the hard formulas."""

import numpy as np

from semlink.arrays import Ints
from semlink.errors import SolverError
from semlink.inference.logic import derive

Facts = tuple[Ints, Ints]


def check(size: int, *, has_concept: Facts, in_cluster: Facts, together: Facts, apart: Facts) -> None:
    """`asp/check.lp` describes the facts."""
    violations = derive(
        "check",
        mention=(np.arange(size),),
        has_concept=has_concept,
        in_cluster=in_cluster,
        together=together,
        apart=apart,
    )
    if violations:
        formulas = ", ".join(sorted({formula for formula, _ in violations}))
        raise SolverError(
            f"The solver's answer breaks {formulas}, and was not stored. This is a fault in semlink or in CBC: "
            "please report it with the input."
        )

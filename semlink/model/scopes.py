"""Cohesive scopes (thesis §4.4). A scope touches one mention only, so it is maximised out before the solver runs."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semlink.arrays import MISSING, Floats, Ints

SCOPES = ("local", "intermediate", "global")
_NAMES = pa.array(SCOPES, pa.string())


def scope_names(scopes: Ints) -> pa.Array:
    return _NAMES.take(pa.array(scopes, mask=scopes == MISSING))


def scope_numbers(names: pa.ChunkedArray) -> Ints:
    return np.asarray(pc.index_in(names.cast(pa.string()), _NAMES).fill_null(MISSING), dtype=np.int64)


def maximise_scopes(
    of_mentions: Floats, owners: Ints, of_candidates: Floats, *, cascaded: bool
) -> tuple[Floats, Ints, Ints]:
    """From scores with a column for each scope: what each candidate gains, its best scope, and each mention's own.

    A mention's own scope is the one it has as a NIL. All its labels are lowered by that score, which changes no answer.
    """
    own = of_mentions.argmax(axis=1)
    behind = of_mentions - of_mentions.max(axis=1, keepdims=True)
    totals = behind[owners] + of_candidates
    best = own[owners] if cascaded else totals.argmax(axis=1)
    return totals[np.arange(len(best)), best], best, own

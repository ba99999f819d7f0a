"""Features that only some variants need, and that are computed only for them."""

from collections.abc import Callable
from dataclasses import dataclass

from semlink.features.scene import Features, Scene
from semlink.inventory.annexes import Annex


@dataclass(frozen=True)
class Family:
    names: tuple[str, ...]  # of candidates' features
    compute: Callable[[Scene], Features]
    annexes: tuple[Annex, ...] = ()
    revise: Callable[[Scene], Scene] | None = None  # before any feature is computed

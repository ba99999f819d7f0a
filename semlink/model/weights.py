"""A model is its weights, kept as JSON. Only the formulas that have weights are grounded."""

from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from semlink.arrays import Floats
from semlink.errors import ModelError
from semlink.features.local import CANDIDATE_FEATURES, NIL_FEATURES
from semlink.model.formulas import FORMULAS, Formula

MAX_WEIGHT = 100.0
DEFAULT_VARIANT = "joint"

# A carried candidate has the features that it had at the longer mention, under weights of its own.
TERMS = {
    "candidate": CANDIDATE_FEATURES,
    "carried": ("bias", "prior", "relatedness"),
    "nil": NIL_FEATURES,
    **{name: formula.terms for name, formula in FORMULAS.items()},
}


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Literal[1] = 1
    name: str
    most_candidates: int = Field(default=10, ge=1, le=1000)
    lemmas: bool = True  # otherwise "the same lemma" is the same string, whatever its case
    temperature: float = Field(default=1.0, gt=0)  # divides the scores before they become confidences
    weights: dict[str, dict[str, Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]]]

    @model_validator(mode="after")
    def _check(self) -> Self:
        for group, weights in self.weights.items():
            if group not in TERMS or not set(weights) <= set(TERMS[group]):
                raise ValueError(f"the weights of {group} name a formula or term that this semlink lacks")
        return self

    @property
    def formulas(self) -> list[Formula]:
        return [formula for name, formula in FORMULAS.items() if name in self.weights]

    def vector(self, group: str) -> Floats:
        return np.array([self.weights.get(group, {}).get(term, 0.0) for term in TERMS[group]])

    def scores(self, group: str, values: Floats) -> Floats:
        # Not a matrix product, whose last digits depend on how many rows there are.
        scores: Floats = (values * self.vector(group)).sum(axis=1)
        return scores


def variants() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).with_name("variants").glob("*.json"))}


def load_model(variant: str | None = None, path: Path | None = None) -> Model:
    if variant and path:
        raise ModelError("Both --variant and --model choose the model. Give one of them.")
    if not (path := path or variants().get(variant or DEFAULT_VARIANT)):
        raise ModelError(f'There is no variant "{variant}". Choose from: {", ".join(variants())}.')
    try:
        return Model.model_validate_json(path.read_bytes())
    except OSError as error:
        raise ModelError(f"The model {path} cannot be read ({error.strerror}). Check the path.") from error
    except ValidationError as error:
        first = error.errors()[0]
        problem = " ".join([*map(str, first["loc"]), first["msg"]])
        raise ModelError(
            f"{path} is not a model of this semlink ({problem}). Train it again, or omit --model."
        ) from None

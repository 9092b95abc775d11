"""The saved model: plain JSON, with a format version. docs/model.md describes each field."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from pathmark.errors import InputError
from pathmark.files import PathLike, read_json, write_json

FORMAT_VERSION = 1


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Gene(_Part):
    mean: float
    sd: float = Field(ge=0)


class Pathway(_Part):
    name: str
    epsilon: float
    status: str
    weights: dict[str, float] = Field(min_length=1)
    intervals: dict[str, tuple[float, float]]
    mean: float
    sd: float = Field(gt=0)
    coefficients: dict[str, float]


class SavedModel(_Part):
    format: Literal["pathmark-model"] = "pathmark-model"
    format_version: Literal[1] = 1
    pathmark_version: str
    dataset: str
    task: str
    classes: list[str] = Field(min_length=2)
    n_samples: int
    intercepts: dict[str, float]
    temperature: float = Field(gt=0)
    max_distance: float
    pathways: list[Pathway] = Field(min_length=1)
    genes: dict[str, Gene]
    preprocessing: dict[str, Any]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        for pathway in self.pathways:
            if not set(self.classes) == set(pathway.coefficients) == set(self.intercepts):
                raise ValueError(f"the classes of {pathway.name!r} are not the model's")
            if not pathway.weights.keys() <= self.genes.keys():
                raise ValueError(f"{pathway.name!r} weighs a gene that `genes` lacks")
        return self

    def save(self, path: PathLike) -> None:
        write_json(path, self.model_dump(), indent=1)


def load_model(path: PathLike) -> SavedModel:
    try:
        content = read_json(path)
    except ValueError as error:
        raise InputError(f"{path} is not a pathmark model: it is not JSON ({error}).") from None
    if not isinstance(content, dict) or content.get("format") != "pathmark-model":
        raise InputError(f"{path} is not a pathmark model. Models are under results/models/.")
    if (version := content.get("format_version")) != FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, and this pathmark reads {FORMAT_VERSION}. "
            "Upgrade pathmark."
        )
    try:
        return SavedModel.model_validate(content)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise InputError(f"{path} is damaged: {place} {fault['msg']}.") from None

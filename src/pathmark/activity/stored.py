"""The activities of one repeat, as kept between jobs."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from pathmark.arrays import Floats
from pathmark.files import PathLike, atomic


@dataclass(frozen=True)
class Activities:
    features: list[str]
    values: NDArray[np.floating]
    """Folds x samples x features. A method that learns nothing keeps one layer for all folds."""

    def fold(self, fold: int) -> Floats:
        """All of the cohort's samples, scored by the fit that did not see this fold."""
        return np.asarray(self.values[fold - 1 if len(self.values) > 1 else 0], dtype=np.float64)

    def save(self, path: PathLike) -> None:
        with atomic(path) as partial:
            np.savez(partial, features=np.array(self.features), values=self.values)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        with np.load(path) as stored:
            return cls(stored["features"].tolist(), stored["values"])

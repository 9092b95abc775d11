"""The first principal component of a pathway's genes."""

from typing import Self

import numpy as np

from pathmark.activity.components import principal_axes
from pathmark.activity.scorer import Scorer
from pathmark.arrays import Floats, Ints


class Pca(Scorer):
    """Genes are centred but not scaled. The score rises with the pathway's mean expression."""

    def fit(self, expression: Floats, labels: Ints, reference: int | None = None) -> Self:
        self.centre = expression.mean(axis=0)
        self.loadings = [
            principal_axes(self._centred(expression, members))[1][:, 0] for members in self.members
        ]
        return self

    def transform(self, expression: Floats) -> Floats:
        return np.column_stack(
            [
                self._centred(expression, members) @ loadings
                for members, loadings in zip(self.members, self.loadings, strict=True)
            ]
        )

    def _centred(self, expression: Floats, members: Ints) -> Floats:
        return expression[:, members] - self.centre[members]


def align_signs(layers: Floats) -> Floats:
    """Turn each fold's scores (folds x samples x pathways) to rise with the first fold's.

    A component that is nearly blind to the mean can point either way in different folds. This
    is for showing folds side by side: models are fitted on the scores as they come.
    """
    centred = layers - layers.mean(axis=1, keepdims=True)
    return np.where((centred * centred[0]).sum(axis=1, keepdims=True) < 0, -layers, layers)

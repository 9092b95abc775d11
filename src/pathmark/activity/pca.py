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
        genes = self._gene_rows(expression)
        self.loadings = [principal_axes(genes[members].T)[1][:, 0] for members in self.members]
        return self

    def transform(self, expression: Floats) -> Floats:
        genes = self._gene_rows(expression)
        pairs = zip(self.loadings, self.members, strict=True)
        return np.column_stack([loadings @ genes[members] for loadings, members in pairs])

    def _gene_rows(self, expression: Floats) -> Floats:
        return np.subtract(expression.T, self.centre[:, None], order="C")

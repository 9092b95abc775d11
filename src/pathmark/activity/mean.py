"""The mean log expression of a pathway's genes."""

import numpy as np

from pathmark.activity.scorer import Scorer
from pathmark.arrays import Floats


class Mean(Scorer):
    """Missing values are skipped. A pathway with none measured takes the sample's own mean."""

    def transform(self, expression: Floats) -> Floats:
        overall = _measured_mean(expression, np.zeros(len(expression)))
        return np.column_stack(
            [_measured_mean(expression[:, members], overall) for members in self.members]
        )


def _measured_mean(values: Floats, otherwise: Floats) -> Floats:
    count = (~np.isnan(values)).sum(axis=1)
    return np.where(count > 0, np.nansum(values, axis=1) / np.maximum(count, 1), otherwise)

"""A method's activities for every fold of a repeat."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pathmark.activity.fitted import FittedMethod
from pathmark.activity.registry import METHODS
from pathmark.activity.stored import Activities
from pathmark.data.study import Study


def score_folds(study: Study, method: str, repeat: int, options: Mapping[str, Any]) -> Activities:
    expression = study.expression()
    layers = []
    for fold in range(1, study.n_folds + 1) if METHODS[method].learns else [0]:
        train = study.train(repeat, fold)
        fitted = FittedMethod(
            method,
            study.genes,
            study.gene_sets,
            expression[train],
            study.labels[train],
            study.reference,
            options,
        )
        layers.append(fitted.transform(expression))
    return Activities(fitted.scorer.features, np.array(layers))

"""Ridge logistic regression: the classifier that a saved model holds."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from pathmark.arrays import Floats, Ints

# Of a class's score, shared among the features. The floor stops many genes from underfitting.
PRIOR_VARIANCE, LEAST_C = 10.0, 0.03
# 0 weighs every sample alike, and 1 every class.
BALANCE = 0.75


def make_scaler() -> Pipeline:
    """Training z-scores. A missing value, which only `genes` passes on, becomes the mean."""
    return make_pipeline(StandardScaler(), FunctionTransformer(np.nan_to_num))


def fit_logistic(features: Floats, labels: Ints) -> Pipeline:
    classes, sizes = np.unique(labels, return_counts=True)
    weights = (sizes.mean() / sizes) ** BALANCE
    model = LogisticRegression(
        C=max(PRIOR_VARIANCE / features.shape[1], LEAST_C),
        class_weight=dict(zip(classes.tolist(), weights, strict=True)),
        max_iter=2000,
    )
    return make_pipeline(make_scaler(), model).fit(features, labels)


def linear_terms(pipeline: Pipeline) -> tuple[Floats, Floats]:
    """Coefficients (classes x standardised features) and intercepts, two rows for two classes."""
    coefficients, intercepts = pipeline[-1].coef_, pipeline[-1].intercept_
    if len(coefficients) == 1:
        return np.vstack([-coefficients, coefficients]) / 2, np.r_[-intercepts, intercepts] / 2
    return coefficients, intercepts


def class_scores(pipeline: Pipeline, features: Floats) -> Floats:
    """Logits, samples x classes."""
    coefficients, intercepts = linear_terms(pipeline)
    return pipeline[0].transform(features) @ coefficients.T + intercepts

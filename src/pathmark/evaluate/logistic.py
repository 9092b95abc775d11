"""Ridge logistic regression: the classifier that a saved model holds."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from pathmark.arrays import Floats, Ints


def make_scaler() -> Pipeline:
    """Training z-scores. A missing value, which only `genes` passes on, becomes the mean."""
    return make_pipeline(StandardScaler(), FunctionTransformer(np.nan_to_num))


def fit_logistic(features: Floats, labels: Ints) -> Pipeline:
    model = LogisticRegression(C=0.1, class_weight="balanced", max_iter=2000)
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

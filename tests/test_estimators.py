import subprocess
import sys

import numpy as np
import pytest
from projects import GENE_SETS, make_cohort
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from pathmark import DioptraClassifier, InputError, PathwayActivity
from pathmark.activity.registry import METHODS


@parametrize_with_checks(
    [
        *(PathwayActivity(method=name) for name in ("dioptra", "digs", "pca", "mean", "zscore")),
        DioptraClassifier(),
    ]
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_scores_a_sample_alone_as_in_a_batch(method):
    expression, labels = make_cohort(40, "ab")
    scorer = PathwayActivity(GENE_SETS, method, reference="a").fit(expression[:30], labels[:30])
    batch = scorer.transform(expression[30:])
    assert list(batch.index) == list(expression.index[30:])
    assert method == "genes" or list(batch.columns) == list(GENE_SETS)
    np.testing.assert_allclose(scorer.transform(expression[33:34]), batch[3:4], atol=1e-9)


def test_a_grid_search_over_a_pipeline_prefers_the_supervised_method():
    pipeline = make_pipeline(PathwayActivity(GENE_SETS), StandardScaler(), LogisticRegression())
    grid = {"pathwayactivity__method": ["mean", "dioptra"]}
    search = GridSearchCV(pipeline.set_output(transform="pandas"), grid, cv=3).fit(*make_cohort())
    assert search.best_params_ == {"pathwayactivity__method": "dioptra"}
    assert search.best_score_ > 0.8  # chance is a third


def test_workers_change_no_weight():
    one, two = (PathwayActivity(GENE_SETS, n_jobs=n).fit(*make_cohort()).weights_ for n in (1, 2))
    assert one.equals(two)
    np.testing.assert_allclose(one["weight"].abs().groupby(one["pathway"]).sum(), 1)


def test_a_transposed_frame_is_refused():
    with pytest.raises(InputError, match="samples x genes"):
        PathwayActivity(GENE_SETS, "mean").fit(make_cohort()[0].T)


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import pathmark", {"numpy", "pandas"}),
        ("from pathmark import solve_digs, solve_dioptra", {"pandas", "sklearn", "scipy"}),
    ],
)
def test_imports_stay_light(code, absent):
    listing = f"{code}; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    assert "pathmark" in loaded
    assert not absent & set(loaded)

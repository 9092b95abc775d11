"""Each method's c-index over the folds in which it is defined."""

import pandas as pd


def summarise_survival(folds: pd.DataFrame) -> pd.DataFrame:
    keys = ["dataset", "method"]
    groups = folds.groupby(keys, sort=False)
    summary = groups.agg(
        c_index_train=("c_index_train", "mean"),
        c_index_test=("c_index_test", "mean"),
        c_index_test_sd=("c_index_test", "std"),
    )
    counts = folds[folds["repeat"] == 1].groupby(keys)[["n_patients", "n_events"]].sum()
    defined = groups["c_index_test"].count()
    return summary.join(counts).assign(n_folds_defined=defined).reset_index()

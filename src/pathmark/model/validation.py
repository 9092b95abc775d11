"""External cohorts: read before the long work, and scored by the saved models after it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from pathmark.config.datasets import ValidationCohort
from pathmark.data.new_samples import read_labels, read_new_samples
from pathmark.data.scales import Preprocessing
from pathmark.data.study import Study
from pathmark.errors import InputError
from pathmark.evaluate.metrics import scores
from pathmark.model.predict import check_cohort_size


def read_cohort(
    cohort: ValidationCohort,
    columns: Mapping[str, str],
    studies: list[Study],
    preprocessing: Preprocessing,
    gene_ids: str | None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Log expression and each task's labels, by sample. `columns` names the tasks' labels."""
    own_scale = cohort.standardise == "cohort"
    expression = read_new_samples(
        cohort.expression,
        cohort.scale,
        None if own_scale else preprocessing,
        studies[0].genes,
        cohort.platform,
        gene_ids,
    ).sort_index()
    if own_scale:
        check_cohort_size(len(expression))
    labels = pd.DataFrame(index=expression.index)
    for study in studies:
        column = columns[study.task]
        found = read_labels(cohort.expression, cohort.samples, column, labels.index, study.classes)
        if not found.isin(study.classes).any():
            raise InputError(
                f"{cohort.samples or cohort.expression}: column {column!r} holds none of the "
                f"classes of task {study.task} ({', '.join(study.classes)})."
            )
        labels[f"task:{study.task}"] = found
    return expression, labels


def score_calls(calls: pd.DataFrame, classes: list[str]) -> dict[str, Any]:
    """Over samples of the model's classes. A refusal is wrong; an unsure call still counts."""
    known = calls[calls["label"].isin(classes)]
    code = {name: index for index, name in enumerate(classes)}
    labels, called = (
        np.array([code.get(name, len(classes)) for name in known[column]])
        for column in ("label", "prediction")
    )
    return {
        "n_samples": len(known),
        **scores(labels, called),
        "no_call": known["no_call"].mean(),
        "refused": known["prediction"].isna().mean(),
        "coverage": known["coverage"].mean(),
    }

"""Held-out predictions of every classifier, for one method and one repeat."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pathmark.activity.interval_model import allocate
from pathmark.activity.stored import Activities
from pathmark.data.study import Study
from pathmark.evaluate.classifiers import fit_classifier
from pathmark.evaluate.votes import VOTES
from pathmark.tables import with_keys


def predict_held_out(
    study: Study,
    method: str,
    repeat: int,
    activities: Activities,
    classifiers: Sequence[str],
    fits: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """A row for each classifier and sample. With an interval model's `fits`, its votes too."""
    classes, samples = np.array(study.classes), np.array(study.samples)
    parts = []
    for fold in range(1, study.n_folds + 1):
        train, test = study.train(repeat, fold), study.test(repeat, fold)
        features, labels = activities.fold(fold), study.labels[train]
        calls = {
            name: fit_classifier(
                name, features[train], labels, study.job_seed(method, name, repeat, fold)
            ).predict(features[test])
            for name in classifiers
        }
        if fits is not None:
            nearest = allocate(features, fits[fits["fold"] == fold].to_dict("records"))
            calls |= {
                name: vote(nearest[train], labels, nearest[test]) for name, vote in VOTES.items()
            }
        truth = {"fold": fold, "sample": samples[test], "label": classes[study.labels[test]]}
        parts += [
            pd.DataFrame({"classifier": name, **truth, "prediction": classes[called]})
            for name, called in calls.items()
        ]
    table = pd.concat(parts) if parts else pd.DataFrame()
    keys = {"dataset": study.dataset, "task": study.task, "method": method}
    return with_keys(table, **keys, noise=study.noise, repeat=repeat)

"""gseapy's GSVA and decoupler's ULM, on the workflow's own folds and classifiers."""

from pathlib import Path

import pandas as pd

from pathmark.activity.stored import Activities
from pathmark.config.settings import CLASSIFIERS
from pathmark.data.study import Study
from pathmark.evaluate.metrics import fold_scores
from pathmark.evaluate.predictions import predict_held_out
from pathmark.files import checksum
from pathmark.tables import read_table, write_table


def gsva(expression: pd.DataFrame, sets: dict[str, list[str]]) -> pd.DataFrame:
    import gseapy

    scores = gseapy.gsva(
        expression.T, sets, min_size=1, max_size=len(expression.T), threads=1
    ).res2d
    return scores.pivot(index="Name", columns="Term", values="ES").astype(float)


def ulm(expression: pd.DataFrame, sets: dict[str, list[str]]) -> pd.DataFrame:
    import decoupler

    pairs = [(name, gene) for name, genes in sets.items() for gene in genes]
    return decoupler.mt.ulm(expression, pd.DataFrame(pairs, columns=["source", "target"]), tmin=1)[
        0
    ]


PEERS = {"gseapy's GSVA": gsva, "decoupler's ULM": ulm}


def peer_accuracy(folder: Path, dataset: str, task: str) -> pd.DataFrame:
    """Peers x classifiers. Each peer scores the whole cohort at once, as its users would."""
    study = Study(dataset, task, work=folder / "results/work")
    kept = folder / f"peers-{checksum(folder / 'results/tables/classification.tsv')[:12]}.parquet"
    if not kept.exists():
        expression = pd.DataFrame(study.expression(), study.samples, study.genes)
        parts = []
        for name, score in PEERS.items():
            scores = score(expression, study.gene_sets).loc[study.samples]
            activities = Activities(list(scores.columns), scores.to_numpy()[None])
            parts += [
                predict_held_out(study, name, repeat + 1, activities, CLASSIFIERS)
                for repeat in range(len(study.folds))
            ]
        write_table(kept, fold_scores(pd.concat(parts, ignore_index=True)))
    return read_table(kept).pivot_table("accuracy", "method", "classifier")

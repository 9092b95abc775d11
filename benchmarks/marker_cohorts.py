"""Runs of the workflow on the cohorts of the marker benchmarks."""

import argparse
import subprocess
import sys
from pathlib import Path

import yaml

from pathmark.data.study import Study

TASK = "tissue"
ARRAYS = {"prostate_singh": ("normal", "prostat"), "dlbcl_shipp": ("FL", "lymphoma")}


def parser(description):
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("data", type=Path, help="the cohorts: see docs/markers.md")
    arguments.add_argument("work", type=Path, help="where the workflow runs")
    return arguments


def run_workflow(data, work, targets, breast=False):
    """On the two array cohorts in 3 x 10 folds, or on breast tumours and normals in 1 x 10."""
    data = data.resolve()

    def dataset(name, scale, label, reference, disease):
        return {
            "expression": str(data / name / "expression.tsv.gz"),
            "samples": str(data / name / "samples.tsv"),
            "scale": scale,
            "tasks": {TASK: {"label": label, "reference": reference}},
            "disease": disease,
        }

    datasets = {name: dataset(name, "linear", "label", *rest) for name, rest in ARRAYS.items()}
    if breast:
        survival = {"time": "os_days", "event": "os_event", "event_value": 1}
        files = dataset("tcga_brca", "counts", "tissue", "normal", "breast")
        datasets = {"tcga_brca": files | {"group": "patient", "survival": survival}}
    config = {
        "datasets": datasets,
        "gene_sets": str(data / "gene_sets/KEGG_2021_Human.gmt"),
        "network": str(data / "ppi/string_v12.tsv.gz"),
        "gene_disease": str(data / "gene_disease/disgenet_v3_curated.tsv.gz"),
        "cross_validation": {"folds": 10, "repeats": 1 if breast else 3},
    }
    work.mkdir(parents=True, exist_ok=True)
    (work / "config.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    pathmark = Path(sys.executable).with_name("pathmark")
    command = [pathmark, "run", *targets, "--configfile", "config.yaml", "--cores", "1"]
    subprocess.run(command, cwd=work, check=True)


def array_studies(data, work):
    run_workflow(data, work, ["results/work/plan.json"])
    return [Study(name, TASK, work=work / "results/work") for name in ARRAYS]

"""Run the workflow on the real cohorts, and print docs/results.md.

    python benchmarks/results.py DATA WORK > docs/results.md

WORK keeps a folder for each file of benchmarks/configs/, so a second call resumes from the cache.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from jinja2 import Template
from peers import peer_accuracy

from pathmark.activity.registry import METHODS
from pathmark.cli import SNAKEMAKE
from pathmark.tables import read_tables

HERE = Path(__file__).parent
TARGETS = {"brca": [], "colorectal": [], "small": ["results/tables/classification.tsv"]}
TITLES = {name: method.title for name, method in METHODS.items()} | {"genes": "Gene-level model"}
CLASSIFIERS = ["random_forest", "knn", "logistic", "vote", "majority_vote"]
CPU_LINE = re.compile(r"^rule (\w+): ([\d.]+) CPU seconds$", re.MULTILINE)


def run(data: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "data").exists():
        (folder / "data").symlink_to(data)
    shutil.copy(HERE / f"configs/{folder.name}.yaml", folder / "config.yaml")
    command = [*SNAKEMAKE, *TARGETS[folder.name], "--configfile", "config.yaml"]
    subprocess.run(command, cwd=folder, check=True, stdout=sys.stderr)


def markdown(table: pd.DataFrame, digits: int = 3) -> str:
    cells = table.rename(index=TITLES, columns=TITLES).astype(object)
    return cells.where(cells.notna(), None).to_markdown(floatfmt=f".{digits}f", missingval="")


def wide(table: pd.DataFrame, rows: str | list[str], columns: str, values: str) -> pd.DataFrame:
    return table.pivot_table(values, rows, columns, sort=False)


def ahead_of_dioptra(scores: pd.DataFrame) -> list[str]:
    accuracy = wide(scores[scores["method"] != "genes"], "method", "classifier", "accuracy")
    return [
        f"`{name}` ({TITLES[column.idxmax()]} does)"
        for name, column in accuracy.items()
        if column.max() > column["dioptra"]
    ]


def cpu_by_rule(logs: Iterable[Path]) -> pd.DataFrame:
    """From each job's log. Solves are split by method, and the figures pooled."""
    rows = [
        (
            f"{rule}: {log.parts[-5]}"
            if rule == "solve"
            else re.sub("^figure_.*", "figures", rule),
            s,
        )
        for log in logs
        for rule, s in CPU_LINE.findall(log.read_text())
    ]
    seconds = pd.DataFrame(rows, columns=["rule", "s"]).astype({"s": float}).groupby("rule")["s"]
    table = seconds.agg(**{"Jobs": "size", "CPU seconds": "sum"})
    table = table.sort_values("CPU seconds", ascending=False)
    small = table["CPU seconds"] < 10
    return pd.concat([table[~small], table[small].sum().to_frame("all others").T])


def main(data: Path, work: Path) -> None:
    for name in TARGETS:
        run(data, work / name)

    def table(name: str) -> pd.DataFrame:
        return read_tables(work.glob(f"*/results/tables/{name}.tsv")).sort_values(
            "dataset", kind="stable"
        )

    scores, solves = table("classification"), table("solver").query("method == 'dioptra'")
    scores["cohort"] = scores["dataset"] + " " + scores["task"]
    peers = {"brca subtype": peer_accuracy(work / "brca", "brca", "subtype")}

    def methods(cohort: str) -> str:
        ours = wide(scores[scores["cohort"] == cohort], "method", "classifier", "accuracy")
        return markdown(pd.concat([ours, peers.get(cohort)])[CLASSIFIERS].rename_axis("Method"))

    pair = scores.query("method in ['dioptra', 'genes']")
    best = pair.loc[pair.groupby(["cohort", "method"])["accuracy"].idxmax()]
    cells = best.assign(
        cell=[
            f"{r.accuracy:.3f}, {r.balanced_accuracy:.3f} ({r.classifier})"
            for r in best.itertuples()
        ]
    )
    outcome = solves.assign(optimal=solves["status"] == "optimal").groupby(["dataset", "task"])
    survival = table("survival")
    page = Template((HERE / "results.md.j2").read_text(), keep_trailing_newline=True).render(
        methods=methods,
        rivals={
            cohort: ahead_of_dioptra(scores[scores["cohort"] == cohort])
            for cohort in ("brca subtype", "brca tissue", "tcga_crc subtype")
        },
        accuracy=scores.set_index(["cohort", "method", "classifier"])["accuracy"],
        best=markdown(cells.pivot(index="cohort", columns="method", values="cell")),
        noise={
            name: markdown(wide(rows, "method", "noise", "accuracy"))
            for name, rows in table("robustness").groupby("dataset")
        },
        survival=markdown(wide(survival, "method", "dataset", "c_index_test")),
        solves=outcome.agg(n=("optimal", "size"), optimal=("optimal", "sum"), s=("seconds", "sum")),
        calibration=table("calibration").groupby(["dataset", "task"])["ece"].first(),
        validation=markdown(
            table("validation").set_index("standardise")[
                ["accuracy", "balanced_accuracy", "no_call", "refused", "coverage"]
            ]
        ),
        cpu=markdown(cpu_by_rule((work / "brca/results/logs").rglob("*.log")), digits=0),
    )
    print(page, end="")


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))

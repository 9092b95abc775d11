"""What one job per solve costs, Snakemake included, on BRCA's subtypes and KEGG.

    python benchmarks/scheduling.py DATA WORK

WORK must be new. The run has 10,240 solves: 9,600 in folds, and 640 on all samples.
Times are CPU seconds.
"""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import psutil
import yaml

from pathmark.cli import SNAKEMAKE
from pathmark.tables import read_table

TABLE, FIGURE = "results/tables/solver.tsv", "results/figures/solver.png"
FINAL = [f"results/work/brca/subtype/dioptra/noise-{level}/fits-0.parquet" for level in (0, 0.03)]
STARTUP = [sys.executable, "-c", "import numpy, mip; mip.Model(solver_name='CBC')"]
TRIVIAL = """\
rule all:
    input: expand("out/{{n}}.txt", n=range({jobs}))
rule one:
    output: "out/{{n}}.txt"
    shell: "touch {{output}}"
onstart:  # see stop_local_polling in hooks.smk
    workflow.scheduler.job_rate_limiter = None
"""
STEP = 1000


def cpu_seconds(command: list[str], folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def watch(command: list[str], folder: Path) -> pd.DataFrame:
    """Running totals of jobs and CPU time, each with the cost of starting Python just then."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    run, rows = psutil.Popen(command, cwd=folder, **quiet), []
    while run.poll() is None:
        times = run.cpu_times()
        rows.append(
            {
                "jobs": sum(1 for _ in folder.glob("results/work/*/*/*/*/batches-*/*/*.json")),
                "all": sum(times[:4]),
                "snakemake": sum(times[:2]),
                # Sampled beside the run, so that both meet the same load.
                "start-up": cpu_seconds(STARTUP, folder),
            }
        )
        time.sleep(5)
    if run.returncode:
        raise SystemExit(f"The run failed: see {folder}/.snakemake/log/.")
    return pd.DataFrame(rows)


def by_thousand(samples: pd.DataFrame) -> pd.DataFrame:
    """The cost of a job, from the end of one thousand to the end of the next."""
    groups = samples.groupby((samples["jobs"] // STEP + 1) * STEP)
    steps = groups.last().diff()
    costs = steps[["all", "snakemake"]].div(steps["jobs"], axis=0)
    return costs.join(groups["start-up"].median())[steps["jobs"] > STEP / 2]


def main(data: Path, work: Path) -> None:
    config = yaml.safe_load((Path(__file__).parent / "configs/brca.yaml").read_text())
    del config["datasets"]["brca"]["tasks"]["tissue"], config["network"]
    config |= {"methods": ["dioptra"], "pathways_per_job": 1}
    (work / "trivial").mkdir(parents=True)
    (work / "data").symlink_to(data)
    (work / "config.yaml").write_text(yaml.safe_dump(config))
    settings = ["--configfile", "config.yaml"]

    cpu_seconds([*SNAKEMAKE, "check", *settings], work)
    samples = watch([*SNAKEMAKE, TABLE, *FINAL, *settings], work)
    print(by_thousand(samples).to_markdown(floatfmt=".4f"))
    solves = read_table(work / TABLE)
    print(f"{len(solves)} solves, {solves['seconds'].mean():.3f} s each", end="; ")
    print(f"{(solves['status'] == 'optimal').mean():.2%} proven optimal")
    cost = samples["all"].iloc[-1] / samples["jobs"].iloc[-1]
    least = samples["start-up"].median() + solves["seconds"].mean()
    print(f"a job costs {cost:.3f} s, {cost / least:.2f} times start-up plus its solve")

    (work / "trivial/Snakefile").write_text(TRIVIAL.format(jobs=len(solves)))
    trivial = [sys.executable, "-m", "snakemake", "--cores", "2", "--scheduler", "greedy"]
    cpu_seconds([*trivial, "--scheduler-subsample", "50"], work / "trivial")
    print(f"dry run, trivial: {cpu_seconds([*trivial, '--dry-run'], work / 'trivial'):.1f} s")
    print(f"dry run, ours: {cpu_seconds([*SNAKEMAKE, TABLE, '--dry-run', *settings], work):.1f} s")
    print(f"one figure: {cpu_seconds([*SNAKEMAKE, FIGURE, *settings], work):.1f} s")
    print(f"the drawing alone: {(work / 'results/logs/figures/solver.log').read_text()}")


if __name__ == "__main__":
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))

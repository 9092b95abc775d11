"""What one job per solve costs, Snakemake included, on BRCA's subtypes and KEGG.

    python benchmarks/scheduling.py DATA WORK [REPEATS]

WORK must be new. Each repeat is 3,200 jobs. Times are CPU seconds.
"""

import os
import resource
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import yaml

from pathmark.cli import SNAKEMAKE
from pathmark.tables import read_table

TABLE, FIGURE = "results/tables/solver.tsv", "results/figures/solver.png"
STARTUP = [sys.executable, "-c", "import numpy, mip; mip.Model(solver_name='CBC')"]
TRIVIAL = """\
rule all:
    input: expand("out/{{n}}.txt", n=range({jobs}))
rule one:
    output: "out/{{n}}.txt"
    shell: "touch {{output}}"
"""
STEP = 1000


def cpu_seconds(command: list[str], folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def watch(command: list[str], folder: Path) -> float:
    """Print the cost of each thousand jobs. Returns the whole cost over the least possible."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    run = psutil.Popen(command, cwd=folder, **quiet)
    marks, startups, peak = [(0, 0.0)], [], 0
    while run.poll() is None:
        jobs = sum(1 for _ in folder.glob("results/work/*/*/*/*/batches-*/*/*.json"))
        spent = sum(run.cpu_times()[:4])
        if jobs >= marks[-1][0] + STEP:
            print(f"jobs up to {jobs}: {(spent - marks[-1][1]) / (jobs - marks[-1][0]):.3f} s each")
            marks.append((jobs, spent))
        # Sampled beside the run, so that both meet the same load.
        startups.append(cpu_seconds(STARTUP, folder))
        with suppress(psutil.Error):
            solves = [
                job for job in run.children(True) if "solve.py" in " ".join(job.cmdline()[:2])
            ]
            peak = max([peak, *(job.memory_info().rss for job in solves)])
        time.sleep(10)
    print(f"start-up {statistics.median(startups):.3f} s; largest job seen {peak / 1e6:.0f} MB")
    return (
        spent / jobs / (statistics.median(startups) + read_table(folder / TABLE)["seconds"].mean())
    )


def main(data: Path, work: Path, repeats: int) -> None:
    config = yaml.safe_load((Path(__file__).parent / "configs/brca.yaml").read_text())
    del config["datasets"]["brca"]["tasks"]["tissue"], config["network"]
    config |= {"methods": ["dioptra"], "pathways_per_job": 1}
    config["cross_validation"]["repeats"] = repeats
    (work / "trivial").mkdir(parents=True)
    (work / "data").symlink_to(data)
    (work / "config.yaml").write_text(yaml.safe_dump(config))
    settings = ["--configfile", "config.yaml"]

    cpu_seconds([*SNAKEMAKE, "check", *settings], work)
    ratio = watch([*SNAKEMAKE, TABLE, *settings], work)
    solves = read_table(work / TABLE)
    print(f"{len(solves)} solves, {solves['seconds'].mean():.3f} s each", end="; ")
    print(f"{(solves['status'] == 'optimal').mean():.2%} proven optimal")
    print(f"a job costs {ratio:.2f} times start-up plus its solve")

    (work / "trivial/Snakefile").write_text(TRIVIAL.format(jobs=len(solves)))
    trivial = [sys.executable, "-m", "snakemake", "--cores", "2", "--scheduler", "greedy"]
    cpu_seconds([*trivial, "--scheduler-subsample", "50"], work / "trivial")
    print(f"dry run, trivial: {cpu_seconds([*trivial, '--dry-run'], work / 'trivial'):.1f} s")
    print(f"dry run, ours: {cpu_seconds([*SNAKEMAKE, TABLE, '--dry-run', *settings], work):.1f} s")
    print(f"one figure: {cpu_seconds([*SNAKEMAKE, FIGURE, *settings], work):.1f} s")


if __name__ == "__main__":
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    data, work, repeats = [*sys.argv[1:], "1"][:3]
    main(Path(data).resolve(), Path(work).resolve(), int(repeats))

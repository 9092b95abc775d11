# Tables of solves, pathways, genes and activities.

RANKINGS = ["pathway_ranking", "gene_ranking", "intervals"]
SIGNIFICANCE = ["pathway_significance", "size_null"]
SOLVED_HERE = [method for method in CONFIG.methods if method in SOLVED]

if TASKS:
    TARGETS.append("results/work/activity_tables.done")
if TASKS and SOLVED_HERE:
    TARGETS.append("results/tables/solver.tsv")
if DIOPTRA_TASKS:
    TARGETS += expand("results/tables/{name}.tsv", name=RANKINGS + SIGNIFICANCE)
elif TASKS:
    LEFT_OUT.append("Rankings and saved models are left out: `dioptra` is not among `methods`.")


rule solver_table:
    input:
        [
            fits_file(dataset, task, method, repeat)
            for dataset, task in TASKS
            for method in SOLVED_HERE
            for repeat in REPEATS
        ],
    output:
        "results/tables/solver.tsv",
    log:
        "results/logs/solver_table.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        code=code("scripts/solver_table.py"),
    script:
        "../../scripts/solver_table.py"


rule rank:
    input:
        study=study_files,
        fits=dioptra_fits,
        activities=lambda wildcards: activity_files(wildcards, "dioptra"),
        final_fits=fits_file("{dataset}", "{task}", "dioptra", 0),
        final_activity=activity_file("{dataset}", "{task}", "dioptra", 0),
    output:
        **{name: f"{TASK_FOLDER}/{name}.parquet" for name in RANKINGS},
        held_out="results/tables/activities/{dataset}.{task}.dioptra.tsv",
        fitted="results/tables/activities/{dataset}.{task}.fitted.tsv",
    log:
        "results/logs/{dataset}/{task}/rank.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(2000),
        runtime=minutes(15),
    params:
        code=code("scripts/rank.py"),
    script:
        "../../scripts/rank.py"


rule significance:
    input:
        study=study_files,
        pathways=f"{TASK_FOLDER}/pathway_ranking.parquet",
        solves=lambda wildcards: [
            file
            for repeat in REPEATS
            for file in solve_files(wildcards, "dioptra", "random_batches", repeat)
        ],
    output:
        **{name: f"{TASK_FOLDER}/{name}.parquet" for name in SIGNIFICANCE},
    log:
        "results/logs/{dataset}/{task}/significance.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(2000),
        runtime=minutes(15),
    params:
        code=code("scripts/significance.py"),
    script:
        "../../scripts/significance.py"


rule stack_tasks:
    input:
        lambda wildcards: task_parts(TASKS, wildcards.table),
    output:
        "results/tables/{table}.tsv",
    log:
        "results/logs/stack/{table}.log",
    wildcard_constraints:
        table="|".join([*RANKINGS, *SIGNIFICANCE, "calibration"]),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        code=code("scripts/stack.py"),
    script:
        "../../scripts/stack.py"


rule activity_table:
    input:
        study=study_files,
        activity=lambda w: activity_file(w.dataset, w.task, w.method, 1),
    output:
        "results/tables/activities/{dataset}.{task}.{method}.tsv",
    log:
        "results/logs/{dataset}/{task}/{method}/activity_table.log",
    wildcard_constraints:
        method="|".join(name for name in METHODS if name != "dioptra"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        code=code("scripts/activity_table.py"),
    script:
        "../../scripts/activity_table.py"


rule activities:
    input:
        lambda wildcards: activity_tables(),
    output:
        touch("results/work/activity_tables.done"),
    localrule: True

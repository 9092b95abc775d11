# Solves, and each method's activities.

METHOD_FOLDER = f"{TASK_FOLDER}/{{method}}/noise-{{noise}}"
METHOD_LOGS = "results/logs/{dataset}/{task}/{method}/noise-{noise}"
SOLVER_OPTIONS = {method: json.dumps(CONFIG.options(method)) for method in SOLVED}
# A solve takes well under a second, unless the user has given it longer.
SOLVE_SECONDS = max(CONFIG.dioptra.time_limit or 3, CONFIG.digs.time_limit or 3)
SOLVES_PER_JOB = max(CONFIG.pathways_per_job, CONFIG.significance.sets_per_doubling)


rule solve:
    input:
        ancient(PLAN),
    output:
        f"{METHOD_FOLDER}/batches-{{repeat}}-{{version}}/{{fold}}/{{batch}}.json",
    log:
        f"{METHOD_LOGS}/batches-{{repeat}}-{{version}}/{{fold}}/{{batch}}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500),
        runtime=minutes(5 + int(SOLVES_PER_JOB * SOLVE_SECONDS / 60)),
    params:
        # Snakemake does not track a param that takes `output`, so a new install refits nothing.
        command=lambda wildcards, output: [sys.executable, str(ROOT / "scripts/solve.py")],
        solver=lambda wildcards: METHODS[wildcards.method].solver,
        options=lambda wildcards: SOLVER_OPTIONS[wildcards.method],
    shell:
        "{params.command:q} {wildcards.dataset} {wildcards.task}"
        " {wildcards.noise} {wildcards.repeat} {wildcards.fold} {wildcards.batch}"
        " {params.solver} {params.options:q} {output} >{log} 2>&1"


use rule solve as solve_random_sets with:
    output:
        f"{METHOD_FOLDER}/random_batches-{{repeat}}-{{version}}/{{fold}}/{{batch}}.json",
    log:
        f"{METHOD_LOGS}/random_batches-{{repeat}}-{{version}}/{{fold}}/{{batch}}.log",


rule gather_solves:
    input:
        study=study_files,
        solves=lambda w: solve_files(w, w.method, "batches", int(w.repeat), w.noise),
    output:
        activity=f"{METHOD_FOLDER}/activity-{{repeat}}.npz",
        fits=f"{METHOD_FOLDER}/fits-{{repeat}}.parquet",
    log:
        f"{METHOD_LOGS}/gather-{{repeat}}.log",
    wildcard_constraints:
        method="|".join(SOLVED),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(2000),
        runtime=minutes(15),
    params:
        code=code("scripts/gather_solves.py"),
    script:
        "../../scripts/gather_solves.py"


rule score_folds:
    input:
        study_files,
    output:
        f"{METHOD_FOLDER}/activity-{{repeat}}.npz",
    log:
        f"{METHOD_LOGS}/score-{{repeat}}.log",
    wildcard_constraints:
        method="|".join(name for name in METHODS if name not in SOLVED),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(4000),
        runtime=minutes(60),
    params:
        task=lambda wildcards: wildcards.task,
        options=lambda wildcards: CONFIG.options(wildcards.method),
        code=lambda wildcards: code("scripts/score.py", METHODS[wildcards.method].module),
    script:
        "../../scripts/score.py"


rule score_cohort:
    input:
        lambda wildcards: plan() and cohort_files(wildcards.dataset),
    output:
        "results/work/{dataset}/activity.{method}/noise-{noise}.npz",
    log:
        "results/logs/{dataset}/activity.{method}/noise-{noise}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(4000),
        runtime=minutes(60),
    params:
        # Any task opens the cohort, and labels play no part here.
        task=lambda wildcards: CONFIG.datasets[wildcards.dataset].survival_task,
        seed=CONFIG.seed,
        options=lambda wildcards: CONFIG.options(wildcards.method),
        code=lambda wildcards: code("scripts/score.py", METHODS[wildcards.method].module),
    script:
        "../../scripts/score.py"

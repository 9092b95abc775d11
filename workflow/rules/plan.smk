# Folds, and the checkpoint that ends the checks and settles the jobs.

DESIGNS = [
    f"results/work/{name}/{task}/design.json"
    for name, dataset in CONFIG.datasets.items()
    for task in dataset.tasks or [UNLABELLED_TASK]
]
VALIDATIONS = [
    (name, cohort) for name, dataset in CONFIG.datasets.items() for cohort in dataset.validation
]
TARGETS += expand("results/tables/{name}.tsv", name=["cohorts", "dropped", "coverage"])


rule folds:
    input:
        sheet="results/work/{dataset}/cohort/sheet.parquet",
        summary="results/work/{dataset}/cohort/summary.json",
    output:
        f"{TASK_FOLDER}/design.json",
    log:
        "results/logs/{dataset}/{task}/folds.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        cross_validation=CONFIG.cross_validation.model_dump(),
        seed=CONFIG.seed,
        code=code("scripts/folds.py"),
    script:
        "../../scripts/folds.py"


checkpoint plan:
    input:
        [cohort_files(dataset) for dataset in CONFIG.datasets],
        DESIGNS,
        [
            f"results/work/{name}/validation.{cohort}/expression.parquet"
            for name, cohort in VALIDATIONS
        ],
        network=CONFIG.network or [],
        gene_disease=CONFIG.gene_disease or [],
    output:
        plan=PLAN,
        batches=expand("results/work/{dataset}/batches.json", dataset=CONFIG.datasets),
    log:
        "results/logs/plan.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        config=CONFIG.model_dump(),
        left_out=lambda wildcards: LEFT_OUT,
        checksums=lambda wildcards: own_checksums(CONFIG.network, CONFIG.gene_disease),
        code=code("scripts/plan.py"),
    script:
        "../../scripts/plan.py"


rule check:
    input:
        lambda wildcards: plan() and PLAN,
        expand("results/tables/{name}.tsv", name=["cohorts", "dropped", "coverage"]),


rule input_tables:
    input:
        designs=DESIGNS,
        dropped=expand(
            "results/work/{dataset}/{stage}/dropped.parquet",
            dataset=CONFIG.datasets,
            stage=["cohort", "sets"],
        ),
        coverage=expand("results/work/{dataset}/sets/coverage.parquet", dataset=CONFIG.datasets),
    output:
        cohorts="results/tables/cohorts.tsv",
        dropped="results/tables/dropped.tsv",
        coverage="results/tables/coverage.tsv",
    log:
        "results/logs/input_tables.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        code=code("scripts/input_tables.py"),
    script:
        "../../scripts/input_tables.py"

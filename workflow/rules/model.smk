# The saved models, and their scores on external cohorts.

VALIDATION_FOLDER = "results/work/{dataset}/validation.{cohort}"

TARGETS += [f"results/models/{dataset}/{task}.json" for dataset, task in DIOPTRA_TASKS]
if DIOPTRA_TASKS:
    TARGETS.append("results/tables/calibration.tsv")
if VALIDATIONS:
    TARGETS.append("results/tables/validation.tsv")


rule model:
    input:
        study=study_files,
        fits=dioptra_fits,
        activities=lambda wildcards: activity_files(wildcards, "dioptra"),
        final_fits=fits_file("{dataset}", "{task}", "dioptra", 0),
        final_activity=activity_file("{dataset}", "{task}", "dioptra", 0),
        preprocessing="results/work/{dataset}/cohort/preprocessing.json",
    output:
        model="results/models/{dataset}/{task}.json",
        calibration=f"{TASK_FOLDER}/calibration.parquet",
    log:
        "results/logs/{dataset}/{task}/model.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(2000),
        runtime=minutes(15),
    params:
        code=code("scripts/model.py"),
    script:
        "../../scripts/model.py"


rule read_validation:
    input:
        files=validation_files,
        designs=lambda w: [
            f"results/work/{w.dataset}/{task}/design.json" for task in label_columns(**w)
        ],
        preprocessing="results/work/{dataset}/cohort/preprocessing.json",
        names="results/work/{dataset}/cohort/names.json",
    output:
        expression=f"{VALIDATION_FOLDER}/expression.parquet",
        labels=f"{VALIDATION_FOLDER}/labels.parquet",
    log:
        "results/logs/{dataset}/validation.{cohort}/read.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(4000),
        runtime=minutes(30),
    params:
        cohort=lambda wildcards: validation_cohort(wildcards).model_dump(),
        columns=lambda wildcards: label_columns(**wildcards),
        gene_ids=CONFIG.gene_ids,
        checksums=lambda wildcards: own_checksums(*validation_files(wildcards)),
        code=code("scripts/read_validation.py"),
    script:
        "../../scripts/read_validation.py"


rule validate:
    input:
        model="results/models/{dataset}/{task}.json",
        expression=f"{VALIDATION_FOLDER}/expression.parquet",
        labels=f"{VALIDATION_FOLDER}/labels.parquet",
    output:
        calls="results/tables/predictions/{dataset}.{task}.{cohort}.tsv",
        scores=f"{VALIDATION_FOLDER}/{{task}}.scores.parquet",
    log:
        "results/logs/{dataset}/validation.{cohort}/{task}.scores.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        standardise=lambda wildcards: validation_cohort(wildcards).standardise,
        code=code("scripts/validate.py"),
    script:
        "../../scripts/validate.py"


use rule stack_tasks as validation with:
    input:
        [
            f"results/work/{dataset}/validation.{cohort}/{task}.scores.parquet"
            for dataset, cohort in VALIDATIONS
            for task in label_columns(dataset, cohort)
        ],
    output:
        "results/tables/validation.tsv",
    log:
        "results/logs/validation.log",


# `use rule` does not pass on `localrule`.
localrules:
    validation,

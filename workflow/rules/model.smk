"""The saved models, and their scores on external cohorts."""

TARGETS += [f"results/models/{dataset}/{task}.json" for dataset, task in DIOPTRA_TASKS]
if DIOPTRA_TASKS:
    TARGETS.append("results/tables/calibration.tsv")


rule model:
    input:
        study=study_files,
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

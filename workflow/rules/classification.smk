# Held-out classification, with and without noise.

ROBUSTNESS_TASKS = CONFIG.robustness_tasks()
NOISE_LEVELS = [0, *CONFIG.robustness.noisy_levels]

if TASKS:
    TARGETS.append("results/tables/classification.tsv")
else:
    LEFT_OUT.append("Classification is left out: no dataset has `tasks`.")
if ROBUSTNESS_TASKS:
    TARGETS.append("results/tables/robustness.tsv")


rule classify:
    input:
        study=study_files,
        activity=lambda w: activity_file(w.dataset, w.task, w.method, w.repeat),
        fits=lambda w: (
            fits_file(w.dataset, w.task, w.method, w.repeat) if w.method in SOLVED else []
        ),
    output:
        f"{TASK_FOLDER}/{{method}}/predictions-{{repeat}}.parquet",
    log:
        "results/logs/{dataset}/{task}/{method}/classify-{repeat}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(3000),
        runtime=minutes(60),
    params:
        classifiers=CONFIG.classifiers,
        code=code("scripts/classify.py"),
    script:
        "../../scripts/classify.py"


rule classification:
    input:
        lambda wildcards: prediction_files(TASKS, "predictions"),
    output:
        summary="results/tables/classification.tsv",
        folds="results/tables/classification_folds.tsv",
        comparison="results/tables/method_comparison.tsv",
        confusion="results/tables/confusion.tsv",
        recall="results/tables/class_recall.tsv",
    log:
        "results/logs/classification.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        code=code("scripts/classification_tables.py"),
    script:
        "../../scripts/classification_tables.py"


rule classify_with_noise:
    input:
        study=study_files,
        activities=lambda w: [
            activity_file(w.dataset, w.task, w.method, w.repeat, noise) for noise in NOISE_LEVELS
        ],
    output:
        f"{TASK_FOLDER}/{{method}}/robustness-{{repeat}}.parquet",
    log:
        "results/logs/{dataset}/{task}/{method}/robustness-{repeat}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(3000),
        runtime=minutes(15),
    params:
        levels=NOISE_LEVELS,
        code=code("scripts/robustness.py"),
    script:
        "../../scripts/robustness.py"


rule robustness:
    input:
        lambda wildcards: prediction_files(ROBUSTNESS_TASKS, "robustness"),
    output:
        "results/tables/robustness.tsv",
    log:
        "results/logs/robustness.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        code=code("scripts/robustness_table.py"),
    script:
        "../../scripts/robustness_table.py"

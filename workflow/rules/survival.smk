# Survival forests on each method's activities, beside a Cox model on clinical columns.

SURVIVAL = {name: dataset for name, dataset in CONFIG.datasets.items() if dataset.survival}

if wanted("survival"):
    TARGETS += ["results/tables/survival.tsv"] if SURVIVAL else []
    LEFT_OUT += [
        f"{name}: survival is left out, since the dataset has no `survival` key."
        for name in CONFIG.datasets
        if name not in SURVIVAL
    ]
if SURVIVAL:
    figure(
        "survival",
        "survival:draw",
        ["survival", "survival_folds"],
        "Survival",
        default=wanted("survival"),
    )

    rule survival_folds:
        input:
            study=study_files,
            sheet="results/work/{dataset}/cohort/sheet.parquet",
            summary="results/work/{dataset}/cohort/summary.json",
            activities=lambda w: activity_files(w, w.predictor) if w.predictor in METHODS else [],
        output:
            "results/work/{dataset}/{task}/{predictor}/survival.parquet",
        log:
            "results/logs/{dataset}/{task}/{predictor}/survival.log",
        wildcard_constraints:
            predictor="|".join([*METHODS, "clinical"]),
        conda:
            ENVIRONMENT
        resources:
            mem_mb=memory(3000),
            runtime=minutes(60),
        params:
            selection=lambda w: SURVIVAL[w.dataset].survival.selection,
            min_follow_up=lambda w: SURVIVAL[w.dataset].survival.min_follow_up,
            code=code("scripts/survival.py"),
        script:
            "../../scripts/survival.py"

    rule survival:
        input:
            lambda wildcards: [
                f"results/work/{name}/{dataset.survival_task}/{predictor}/survival.parquet"
                for name, dataset in SURVIVAL.items()
                for predictor in methods_of(name, dataset.survival_task)
                + (["clinical"] if dataset.survival.clinical else [])
            ],
        output:
            summary="results/tables/survival.tsv",
            folds="results/tables/survival_folds.tsv",
        log:
            "results/logs/survival.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            code=code("scripts/survival_tables.py"),
        script:
            "../../scripts/survival_tables.py"

# From the selectors' runs to tables and figures.

MARKER_FIGURES = [
    ("marker_selection", ["marker_selection"], None),
    ("marker_frequency", ["marker_genes", "marker_pathways"], MARKER_TASKS),
]
if set(SELECTORS) & set(SWARMS):
    MARKER_FIGURES.append(("marker_fronts", ["marker_fronts", "marker_hypervolume"], MARKER_TASKS))
if CONFIG.gene_disease:
    MARKER_TABLES.append("results/tables/marker_evidence.tsv")
    MARKER_FIGURES.append(("marker_evidence", ["marker_evidence"], MARKER_TASKS))
if MARKER_SURVIVAL_TASKS:
    MARKER_TABLES.append("results/tables/marker_survival.tsv")
    MARKER_FIGURES.append(
        ("marker_survival", ["marker_survival", "marker_curves"], MARKER_SURVIVAL_TASKS)
    )
for name, tables, tasks in MARKER_FIGURES:
    settings = {"selector": SELECTORS[0]} if name in ("marker_frequency", "marker_evidence") else {}
    figure(name, f"{name}:draw", tables, "Markers", tasks, MARKERS_WANTED, settings)
if MARKERS_WANTED:
    TARGETS += MARKER_TABLES


rule markers:
    input:
        MARKER_TABLES,
        [FIGURES[name].files() for name, _, _ in MARKER_FIGURES],


rule evaluate_markers:
    input:
        study=study_files,
        runs=selector_runs,
    output:
        **{name: f"{MARKER_FOLDER}/{name}.parquet" for name in MARKER_PARTS},
    log:
        "results/logs/{dataset}/{task}/markers/evaluate.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(3000),
        runtime=minutes(30),
    params:
        classify_by=CONFIG.markers.classify_by,
        code=code("scripts/evaluate_markers.py"),
    script:
        "../../scripts/evaluate_markers.py"


rule marker_tables:
    input:
        **{name: task_parts(MARKER_TASKS, f"markers/{name}") for name in MARKER_PARTS},
    output:
        **{name: f"results/tables/marker_{name}.tsv" for name in MARKER_PARTS},
    log:
        "results/logs/marker_tables.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        code=code("scripts/marker_tables.py"),
    script:
        "../../scripts/marker_tables.py"


rule marker_enrichment:
    input:
        lambda wildcards: studies_of(MARKER_TASKS),
    output:
        "results/tables/marker_enrichment.tsv",
    log:
        "results/logs/marker_enrichment.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(2000),
        runtime=minutes(10),
    params:
        tasks=MARKER_TASKS,
        options=marker_options(),
        code=code("scripts/marker_enrichment.py"),
    script:
        "../../scripts/marker_enrichment.py"


if CONFIG.gene_disease:

    rule marker_evidence:
        input:
            genes="results/tables/marker_genes.tsv",
            associations=CONFIG.gene_disease,
        output:
            "results/tables/marker_evidence.tsv",
        log:
            "results/logs/marker_evidence.log",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=memory(4000),
            runtime=minutes(15),
        params:
            diseases={name: CONFIG.datasets[name].disease for name, _ in MARKER_TASKS},
            code=code("scripts/marker_evidence.py"),
        script:
            "../../scripts/marker_evidence.py"


if MARKER_SURVIVAL_TASKS:
    PATIENT_TASKS = {name: CONFIG.datasets[name].survival_task for name, _ in MARKER_SURVIVAL_TASKS}

    rule marker_survival:
        input:
            studies=lambda wildcards: studies_of(PATIENT_TASKS.items()),
            cohorts=expand(
                "results/work/{dataset}/cohort/{name}",
                dataset=list(PATIENT_TASKS),
                name=["sheet.parquet", "summary.json"],
            ),
            genes="results/tables/marker_genes.tsv",
        output:
            "results/tables/marker_survival.tsv",
            "results/tables/marker_curves.tsv",
        log:
            "results/logs/marker_survival.log",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=memory(2000),
            runtime=minutes(10),
        params:
            tasks=MARKER_SURVIVAL_TASKS,
            survival_tasks=PATIENT_TASKS,
            selector=SELECTORS[0],
            n_genes=CONFIG.markers.survival_genes,
            code=code("scripts/marker_survival.py"),
        script:
            "../../scripts/marker_survival.py"

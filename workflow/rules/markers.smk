# Marker selection: IMOPSO-PBI, its comparators and the evidence for their markers.

SWARMS = ["imopso", "mopso", "mopso_ppi", "fixed_penalty"]
QUICK_SELECTORS = ["t_test", "cbfs", "cfs", "sfs", "equal_weights"]
SELECTORS = [name for name in CONFIG.selectors if name != "mopso_ppi" or CONFIG.network]
MARKER_TASKS = TASKS if SELECTORS else []
MARKER_SURVIVAL_TASKS = [pair for pair in MARKER_TASKS if CONFIG.datasets[pair[0]].survival]
MARKER_FOLDER = f"{TASK_FOLDER}/markers"
MARKER_PARTS = ["selection", "genes", "pathways", "fronts", "hypervolume"]
MARKER_TABLES = [f"results/tables/marker_{name}.tsv" for name in [*MARKER_PARTS, "enrichment"]]
MARKERS_WANTED = wanted("markers") and bool(CONFIG.selectors)


include: "markers_common.smk"


if MARKERS_WANTED:
    if not TASKS:
        LEFT_OUT.append("Marker selection is left out: no dataset has `tasks`.")
    elif SELECTORS != CONFIG.selectors:
        LEFT_OUT.append("The selector mopso_ppi is left out: the config names no `network`.")
    if MARKER_TASKS and not CONFIG.gene_disease:
        LEFT_OUT.append("Disease evidence is left out: the config names no `gene_disease`.")
    LEFT_OUT += [
        f"{name}: the markers' Kaplan-Meier curves are left out, since it has no `survival` key."
        for name in dict(MARKER_TASKS)
        if not CONFIG.datasets[name].survival
    ]


rule run_swarm:
    input:
        study=study_files,
        enriched=enriched_file,
        links=lambda w: f"results/work/{w.dataset}/links.npz" if w.selector == "mopso_ppi" else [],
    output:
        f"{MARKER_FOLDER}/{{selector}}/{{repeat}}-{{fold}}-{{seed}}.json",
    log:
        "results/logs/{dataset}/{task}/markers/{selector}/{repeat}-{fold}-{seed}.log",
    wildcard_constraints:
        selector="|".join(SWARMS),
        seed=r"\d+",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(2000),
        runtime=minutes(10),
    params:
        options=selector_options,
        code=code("scripts/select_markers.py"),
    script:
        "../../scripts/select_markers.py"


use rule run_swarm as select_markers with:
    input:
        study=study_files,
        enriched=enriched_file,
    output:
        f"{MARKER_FOLDER}/{{selector}}/{{repeat}}.json",
    log:
        "results/logs/{dataset}/{task}/markers/{selector}/{repeat}.log",
    wildcard_constraints:
        selector="|".join(QUICK_SELECTORS),


rule enriched_pathways:
    input:
        study_files,
    output:
        f"{MARKER_FOLDER}/enriched-{{repeat}}.json",
    log:
        "results/logs/{dataset}/{task}/markers/enriched-{repeat}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(2000),
        runtime=minutes(10),
    params:
        options=marker_options("max_q"),
        code=code("scripts/enriched_pathways.py"),
    script:
        "../../scripts/enriched_pathways.py"


if CONFIG.network:

    rule marker_links:
        input:
            names="results/work/{dataset}/cohort/names.json",
            network=CONFIG.network,
        output:
            "results/work/{dataset}/links.npz",
        log:
            "results/logs/{dataset}/links.log",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=memory(4000),
            runtime=minutes(15),
        params:
            code=code("scripts/marker_links.py"),
        script:
            "../../scripts/marker_links.py"


if MARKER_TASKS:

    include: "markers_evidence.smk"

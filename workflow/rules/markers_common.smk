# The inputs and params of the marker rules.


def marker_options(*keys):
    """The gene filter's keys and these, so that editing another key reruns nothing."""
    return CONFIG.markers.model_dump(include={"top_genes", "orient", *keys})


def selector_options(wildcards):
    if wildcards.selector in SWARMS:
        return marker_options("min_genes", "top_share", "swarm")
    if wildcards.selector == "equal_weights":
        return marker_options("min_genes", "top_share")
    return marker_options("n_genes")


def enriched_file(wildcards):
    if CONFIG.markers.max_q and wildcards.selector in [*SWARMS, "equal_weights"]:
        return f"{MARKER_FOLDER.format(**wildcards)}/enriched-{wildcards.repeat}.json"
    return []


def selector_runs(wildcards):
    seeds = range(1, CONFIG.markers.seeds + 1)
    swarm_runs = expand("{repeat}-{fold}-{seed}", repeat=REPEATS, fold=FOLDS, seed=seeds)
    return [
        f"{MARKER_FOLDER.format(**wildcards)}/{selector}/{run}.json"
        for selector in SELECTORS
        for run in (swarm_runs if selector in SWARMS else REPEATS)
    ]


def studies_of(tasks):
    plan()
    return [
        path
        for dataset, task in tasks
        for path in [*cohort_files(dataset), f"results/work/{dataset}/{task}/design.json"]
    ]

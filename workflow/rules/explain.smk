# What DIOPTRA's pathways mean: SHAP, maps of the samples, and interaction networks.

SHAP_TABLES = ["shap_importance", "shap_classes", "shap_overlap"]
NETWORK_TABLES = ["network_nodes", "network_edges"]
NETWORK_TASKS = DIOPTRA_TASKS if CONFIG.network else []
NETWORK_RANKS = range(1, 5)
MAPS = "embedding/{dataset}.{task}"
ALL_MAPPED = lambda w: [*(m for m in methods_of(w.dataset, w.task) if m != "genes"), "fitted"]

if DIOPTRA_TASKS:
    SHOWN = {"category": "Pathways", "tasks": DIOPTRA_TASKS, "default": wanted("shap")}
    figure("shap", "shapley:draw", ["shap_importance", "shap_overlap"], **SHOWN)
    figure("shap_classes", "shapley:draw_classes", ["shap_classes"], **SHOWN)
    figure(
        "embedding",
        "embedding:draw",
        {"tsne": f"{MAPS}.tsne", "heatmap": f"{MAPS}.heatmap"},
        **(SHOWN | {"default": wanted("embedding")}),
    )
    ON_REQUEST = SHOWN | {"default": wanted("method_maps")}
    figure("tsne_methods", "embedding:draw_maps", {"tsne": f"{MAPS}.tsne_methods"}, **ON_REQUEST)
    figure(
        "heatmap_methods",
        "embedding:draw_heatmaps",
        {"heatmap": f"{MAPS}.heatmap_methods"},
        **ON_REQUEST,
    )
    if wanted("shap"):
        TARGETS += expand("results/tables/{name}.tsv", name=SHAP_TABLES)
    if wanted("network") and not NETWORK_TASKS:
        LEFT_OUT.append("Interaction networks are left out: the config names no `network`.")
elif any(map(wanted, ["shap", "embedding", "network"])):
    LEFT_OUT.append("SHAP, t-SNE and networks are left out: they need a task and `dioptra`.")

if NETWORK_TASKS:
    figure("network", "network:draw", NETWORK_TABLES, "Pathways", NETWORK_TASKS, wanted("network"))
    if wanted("network"):
        TARGETS += expand("results/tables/{name}.tsv", name=NETWORK_TABLES)
        TARGETS += [
            f"results/networks/{dataset}.{task}.{rank}.graphml"
            for dataset, task in NETWORK_TASKS
            for rank in NETWORK_RANKS
        ]


rule shap:
    input:
        study=study_files,
        activity=activity_file("{dataset}", "{task}", "dioptra", 1),
        pathway_ranking=f"{TASK_FOLDER}/pathway_ranking.parquet",
        pathway_significance=f"{TASK_FOLDER}/pathway_significance.parquet",
    output:
        **{name: f"{TASK_FOLDER}/{name}.parquet" for name in SHAP_TABLES},
    log:
        "results/logs/{dataset}/{task}/shap.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(3000),
        runtime=minutes(60),
    params:
        code=code("scripts/shapley.py"),
    script:
        "../../scripts/shapley.py"


rule embedding:
    input:
        study=study_files,
        ranking=f"{TASK_FOLDER}/pathway_significance.parquet",
        activities=["results/tables/activities/{dataset}.{task}.dioptra.tsv"],
    output:
        tsne=f"results/tables/{MAPS}.tsne.tsv",
        heatmap=f"results/tables/{MAPS}.heatmap.tsv",
    log:
        "results/logs/{dataset}/{task}/embedding.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(3000),
        runtime=minutes(30),
    params:
        methods=["dioptra"],
        code=code("scripts/embedding.py"),
    script:
        "../../scripts/embedding.py"


use rule embedding as embedding_of_all_methods with:
    input:
        study=study_files,
        ranking=f"{TASK_FOLDER}/pathway_significance.parquet",
        activities=lambda w: [
            f"results/tables/activities/{w.dataset}.{w.task}.{name}.tsv" for name in ALL_MAPPED(w)
        ],
    output:
        tsne=f"results/tables/{MAPS}.tsne_methods.tsv",
        heatmap=f"results/tables/{MAPS}.heatmap_methods.tsv",
    log:
        "results/logs/{dataset}/{task}/embedding_of_all_methods.log",
    params:
        methods=ALL_MAPPED,
        code=code("scripts/embedding.py"),


rule network:
    input:
        ranking=f"{TASK_FOLDER}/pathway_significance.parquet",
        genes=f"{TASK_FOLDER}/gene_ranking.parquet",
        network=CONFIG.network or [],
    output:
        nodes=f"{TASK_FOLDER}/network_nodes.parquet",
        edges=f"{TASK_FOLDER}/network_edges.parquet",
        graphs=[f"results/networks/{{dataset}}.{{task}}.{rank}.graphml" for rank in NETWORK_RANKS],
    log:
        "results/logs/{dataset}/{task}/network.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(4000),
        runtime=minutes(15),
    params:
        code=lambda wildcards: code("scripts/network.py"),
    script:
        "../../scripts/network.py"


use rule stack_tasks as stack_explanations with:
    wildcard_constraints:
        table="|".join(SHAP_TABLES + (NETWORK_TABLES if NETWORK_TASKS else [])),


# `use rule` does not pass on `localrule`.
localrules:
    stack_explanations,

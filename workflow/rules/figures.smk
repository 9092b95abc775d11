# Figures of the main tables, and the rule that draws any figure in the catalogue.

OTHER_FIGURES = set(FIGURES)
TOP = "pathway_significance"
FITTED = {TOP: TOP, "intervals": "intervals", "activities": "activities/{dataset}.{task}.fitted"}
RADAR = [name for name in ["robustness", "survival"] if f"results/tables/{name}.tsv" in TARGETS]
# Noise and survival are studied on one task of a dataset, unless the config asks for more.
RADAR_TASKS = ROBUSTNESS_TASKS or [
    (name, task) for name, task in TASKS if task == CONFIG.datasets[name].survival_task
]

figure("significance", "significance:draw", [TOP, "size_null"], "Pathways", DIOPTRA_TASKS)
figure("intervals", "intervals:draw", FITTED, "Pathways", DIOPTRA_TASKS)
figure("top_genes", "top_genes:draw", [TOP, "gene_ranking"], "Pathways", DIOPTRA_TASKS)
figure(
    "classification",
    "classification:draw",
    ["classification_folds", "cohorts"],
    "Classification",
    default=TASKS,
)
figure("confusion", "confusion:draw", ["confusion"], "Classification", TASKS)
figure("robustness", "robustness:draw", ["robustness"], "Classification", default=ROBUSTNESS_TASKS)
figure("radar", "radar:draw", ["classification", *RADAR], "Classification", RADAR_TASKS, RADAR)
figure("calibration", "calibration:draw", ["calibration"], "Classification", default=DIOPTRA_TASKS)
figure("solver", "solver:draw", ["solver"], "Solver", default=TASKS and SOLVED_HERE)


for entry in FIGURES.values():

    rule:
        name:
            f"figure_{entry.name}"
        input:
            **entry.inputs,
        output:
            report(
                f"{entry.stem}.png",
                caption=f"../report/{entry.name}.rst",
                category=entry.category,
                labels=entry.labels,
            ),
            f"{entry.stem}.pdf",
        log:
            entry.stem.replace("results/", "results/logs/") + ".log",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=memory(2000),
            runtime=minutes(10),
        params:
            drawing=entry.drawing,
            settings=entry.settings,
            code=figure_code(entry),
        script:
            "../../scripts/figure.py"


FIGURE_FILES = [file for entry in default_figures() for file in entry.files()]
TARGETS += FIGURE_FILES


rule figures:
    input:
        FIGURE_FILES,

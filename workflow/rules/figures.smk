"""Figures of the main tables, and the rule that draws any figure in the catalogue."""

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

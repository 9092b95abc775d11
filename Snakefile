from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/config.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/hooks.smk"
include: "workflow/rules/catalogue.smk"
include: "workflow/rules/downloads.smk"
include: "workflow/rules/inputs.smk"
include: "workflow/rules/plan.smk"
include: "workflow/rules/activity.smk"
include: "workflow/rules/classification.smk"
include: "workflow/rules/ranking.smk"
include: "workflow/rules/model.smk"
include: "workflow/rules/survival.smk"
include: "workflow/rules/explain.smk"
include: "workflow/rules/markers.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        TARGETS,


onstart:
    start_run()


onsuccess:
    point_to_results()

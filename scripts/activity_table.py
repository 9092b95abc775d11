from pathmark.activity.pca import align_signs
from pathmark.activity.stored import Activities
from pathmark.data.study import Study
from pathmark.evaluate.held_out import activity_table
from pathmark.tables import write_table
from pathmark.workflow.jobs import logged

with logged(snakemake):
    study = Study(snakemake.wildcards.dataset, snakemake.wildcards.task)
    activities = Activities.load(snakemake.input.activity)
    values = activities.values
    if snakemake.wildcards.method == "pca":
        values = align_signs(values)
    write_table(snakemake.output[0], activity_table(study, activities.features, values))

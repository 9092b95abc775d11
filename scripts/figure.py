from pathmark.figures.render import render
from pathmark.workflow.jobs import logged

with logged(snakemake):
    render(
        snakemake.params.drawing,
        dict(snakemake.input.items()),
        dict(snakemake.wildcards.items()),
        snakemake.params.settings,
        snakemake.output,
    )

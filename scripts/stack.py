from pathmark.tables import read_tables, write_table
from pathmark.workflow.jobs import logged

with logged(snakemake):
    write_table(snakemake.output[0], read_tables(snakemake.input))

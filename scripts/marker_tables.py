from pathmark.tables import read_tables, write_table
from pathmark.workflow.jobs import logged

with logged(snakemake):
    for name, path in snakemake.output.items():
        write_table(path, read_tables(snakemake.input[name]))

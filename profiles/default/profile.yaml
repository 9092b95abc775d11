cores: all
# The default scheduler solves an integer programme over every ready job, each round.
scheduler: greedy
scheduler-subsample: 50
rerun-incomplete: true
# The Snakefile holds a lock of its own, which a killed run does not leave behind.
nolock: true
logger: pathmark

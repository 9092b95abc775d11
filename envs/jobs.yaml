# For `snakemake --sdm conda` in a clone. Snakemake moves this file before it builds the
# environment, so the pins are installed by jobs.post-deploy.sh.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip

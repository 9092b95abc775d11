# From the top of a clone: conda env create --file envs/environment.yaml
name: pathmark
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - -r requirements.txt
      - -e ..

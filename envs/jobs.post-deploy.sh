#!/usr/bin/env bash
set -euo pipefail
"$CONDA_PREFIX/bin/python" -m pip install --quiet -r envs/requirements.txt --editable .

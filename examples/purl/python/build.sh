#!/bin/sh
# Makes build/python a venv that holds the library.
set -eu
cd "$(dirname "$0")/.."

build/python/bin/python -m pip --version >/dev/null 2>&1 || python3 -m venv --clear build/python
build/python/bin/python -m pip install --quiet --disable-pip-version-check --require-hashes \
    --requirement python/requirements.txt

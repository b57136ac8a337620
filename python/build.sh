#!/bin/sh
# Makes build/venv, and build/python: a fresh copy of the program with its bytecode.
# The copy is never edited, so Python may trust the bytecode without looking at the sources.
set -eu
cd "$(dirname "$0")/.."
scripts/venv.sh build/venv python/requirements.txt

stage=build/python.$$
trap 'rm -rf "$stage" "$stage.old"' EXIT
mkdir "$stage"
cp -R python/gamedp python/*.py "$stage"
find "$stage" -name __pycache__ -prune -exec rm -rf {} +
build/venv/bin/python -I -m compileall -q --invalidation-mode unchecked-hash "$stage"

if [ -e build/python ]; then mv build/python "$stage.old"; fi
mv "$stage" build/python

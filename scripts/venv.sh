#!/bin/sh
# Usage: scripts/venv.sh FOLDER REQUIREMENTS...
# Makes FOLDER a venv that holds the pinned REQUIREMENTS, unless it already is one.
set -eu
cd "$(dirname "$0")/.."
folder=$1
shift

if cat "$@" | cmp -s - "$folder/installed.txt" && "$folder/bin/python" -c '' 2>/dev/null; then
    exit 0
fi
. scripts/toolchains.sh
require python
echo "Installing Python packages into $folder" >&2
python3 -m venv --clear "$folder"
cat "$@" >"$folder/wanted.txt"
"$folder/bin/python" -m pip install --quiet --disable-pip-version-check --requirement "$folder/wanted.txt"
mv "$folder/wanted.txt" "$folder/installed.txt"

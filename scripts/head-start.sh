#!/bin/sh
# Usage: scripts/head-start.sh [CARGO-FLAG...]
# In a fresh clone, does the slow parts of the ports' builds side by side. The flags go to the reference's build.
# conform builds each port again from the caches that this fills, so a failure is left for it to report.
set -eu
cd "$(dirname "$0")/.."
[ ! -e build/rust ] || exit 0
echo "First build: compiling the ports and installing their packages" >&2
scripts/together.sh "sh reference/build.sh $* || true" \
    'sh go/build.sh >/dev/null 2>&1 || true' \
    'scripts/venv.sh build/venv python/requirements.txt >/dev/null 2>&1 || true'

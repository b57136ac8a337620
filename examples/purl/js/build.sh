#!/bin/sh
# Installs the library into build/js, and puts the program beside it, where `require` finds it.
set -eu
cd "$(dirname "$0")/.."

mkdir -p build/js
cp js/package.json js/package-lock.json js/port.js build/js
cd build/js
npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

#!/bin/sh
# Usage: scripts/together.sh COMMAND...
# Runs the shell commands side by side and waits for all. It fails if any does.
# xargs starts them, since those started with `&` would ignore Ctrl-C.
set -eu
# shellcheck disable=SC2016
printf '%s\0' "$@" | xargs -0 -n 1 -P $# sh -c '(eval "$0") || { echo "error: this failed: $0" >&2; exit 1; }'

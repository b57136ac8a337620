#!/bin/sh
# Usage: go/coverage.sh LCOV ARGUMENT...
# Runs gamedp with coverage counters. It is built for that whenever build/go/gamedp is newer.
set -eu
cd "$(dirname "$0")/.."
. scripts/toolchains.sh
lcov=$1 program=build/go/gamedp-coverage
shift

if [ -z "$(find "$program" -newer build/go/gamedp 2>/dev/null)" ]; then
    require go
    CGO_ENABLED=0 GOWORK=off go -C go build -buildvcs=false -covermode=count -o "../$program.$$" ./cmd/gamedp
    mv -f "$program.$$" "$program"
fi
exec scripts/lcov-go.sh "$lcov" "s|^$(sed -n 's/^module //p' go/go.mod)/|go/|" "$program" "$@"

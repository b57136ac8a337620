#!/bin/sh
# Usage: go/build.sh [gamedp|experiments]
# Builds that program, by default gamedp, into build/go.
set -eu
cd "$(dirname "$0")/.."
program=${1:-gamedp}
case $#:$program in
[01]:gamedp | 1:experiments) ;;
*)
    echo "error: usage: go/build.sh [gamedp|experiments]" >&2
    exit 2
    ;;
esac
. scripts/toolchains.sh
require go

# The rename leaves a running copy alone and never exposes half a file.
draft=build/go/.$program.$$
trap 'rm -f "$draft"' EXIT
mkdir -p build/go
CGO_ENABLED=0 GOWORK=off go -C go build -buildvcs=false -o "../$draft" "./cmd/$program"
mv -f "$draft" "build/go/$program"

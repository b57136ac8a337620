#!/bin/sh
# Checks the GitHub workflows with actionlint, which it first installs into build/ if need be.
set -eu
cd "$(dirname "$0")/.."

# Later releases need a newer Go than the project does.
version=v1.7.7
folder=$PWD/build/actionlint-$version

if [ ! -x "$folder/actionlint" ]; then
    . scripts/toolchains.sh
    require go
    CGO_ENABLED=0 GOBIN=$folder go install "github.com/rhysd/actionlint/cmd/actionlint@$version"
fi
exec "$folder/actionlint" "$@" .github/workflows/*.yml

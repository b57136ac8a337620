#!/bin/sh
# Usage: scripts/setup.sh TOOLCHAIN...
# Installs each one that is missing or too old from conda-forge into .toolchains, or says what to install.
set -eu
cd "$(dirname "$0")/.."
. scripts/toolchains.sh

conda_package() {
    case $1 in
    go) echo "go-nocgo>=1.22" ;;
    java) echo "openjdk=17" ;;
    maven) echo "maven=3" ;;
    python) echo "python=3.12" ;;
    esac
}

# conda pastes the folder's name unquoted into Python's own files, where a quote breaks them.
# These packages also run from a folder that they were moved to.
install() {
    prefix="$PWD/.toolchains/$1"
    rm -rf "$prefix"
    stage=$prefix
    case $prefix in *[\'\"\\]*) stage=$(mktemp -d)/$1 ;; esac
    # Maven's own JDK would hide the one that is already here.
    alone=$([ "$1" != maven ] || echo --no-deps)
    "$conda" create --yes --quiet --override-channels --channel conda-forge ${alone:+"$alone"} \
        --prefix "$stage" "$2" >&2 || return 0
    if [ "$stage" != "$prefix" ]; then
        mkdir -p .toolchains && mv "$stage" "$prefix" && rmdir "${stage%/*}"
    fi
}

conda=$(command -v micromamba || command -v mamba || command -v conda || true)
status=0
for name in "$@"; do
    usable "$name" && continue
    package=$(conda_package "$name")
    if [ -n "$conda" ] && [ -n "$package" ]; then
        echo "Installing $package from conda-forge into .toolchains/$name"
        install "$name" "$package"
        . scripts/toolchains.sh
    fi
    (require "$name") || status=2
done
exit "$status"

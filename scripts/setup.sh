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

conda=$(command -v micromamba || command -v mamba || command -v conda || true)
status=0
for name in "$@"; do
    usable "$name" && continue
    package=$(conda_package "$name")
    if [ -n "$conda" ] && [ -n "$package" ]; then
        echo "Installing $package from conda-forge into .toolchains/$name"
        rm -rf ".toolchains/$name"
        "$conda" create --yes --quiet --override-channels --channel conda-forge \
            --prefix "$PWD/.toolchains/$name" "$package" >&2 || true
        . scripts/toolchains.sh
    fi
    (require "$name") || status=2
done
exit "$status"

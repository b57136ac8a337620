#!/bin/sh
# Usage: reference/coverage.sh LCOV ARGUMENT...
# Runs the reference with coverage counters. It is built for that whenever build/rust/gamedp is newer.
set -eu
cd "$(dirname "$0")/.."
. scripts/toolchains.sh
lcov=$1 program=build/rust/gamedp-coverage
shift

if [ -z "$(find "$program" -newer build/rust/gamedp 2>/dev/null)" ]; then
    require rust
    # `cargo rustc` selects one package, so its first run compiles the libraries whose features then differ.
    cargo rustc --quiet --locked --release --package gamedp --bin gamedp -- \
        -C instrument-coverage -C opt-level=1 "--emit=link=$PWD/$program.$$"
    mv -f "$program.$$" "$program"
fi
exec scripts/lcov-rust.sh "$lcov" "$program" "$@"

#!/bin/sh
# Usage: reference/coverage.sh LCOV ARGUMENT...
# Runs the reference with coverage counters. It is built for that whenever build/rust/gamedp is newer.
set -eu
cd "$(dirname "$0")/.."
. scripts/toolchains.sh
lcov=$1 program=build/rust/gamedp-coverage target=build/rust/coverage
shift

if [ -z "$(find "$program" -newer build/rust/gamedp 2>/dev/null)" ]; then
    require rust
    # Cargo trusts mtimes, so it would miss an edit that kept one. A new flag makes it compile again.
    cargo rustc --quiet --locked --package gamedp --bin gamedp --target-dir "$target" -- \
        -C instrument-coverage -C "metadata=$(cksum <build/rust/gamedp)"
    cp "$target/debug/gamedp" "$program.$$"
    mv -f "$program.$$" "$program"
fi
exec scripts/lcov-rust.sh "$lcov" "$program" "$@"

#!/bin/sh
# Usage: scripts/lcov-rust.sh LCOV PROGRAM [ARGUMENT...]
# Runs a program that was built with `-C instrument-coverage`, and writes the lines that it ran to LCOV.
set -eu
lcov=$1
shift
PATH=$(rustc --print target-libdir)/../bin:$PATH
code=0
LLVM_PROFILE_FILE=$lcov.raw "$@" || code=$?

if ! llvm-profdata merge -sparse "$lcov.raw" -o "$lcov.merged" 2>/dev/null; then
    echo "error: no llvm-profdata matches rustc: run rustup component add llvm-tools" >&2
    exit 2
fi
llvm-cov export -format=lcov -skip-functions -instr-profile "$lcov.merged" "$1" >"$lcov"
exit "$code"

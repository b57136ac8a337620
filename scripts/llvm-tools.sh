#!/bin/sh
# Installs the llvm-profdata and llvm-cov that match rustc, if rustup can. Rust's coverage needs them.
set -eu
[ ! -x "$(rustc --print target-libdir)/../bin/llvm-cov" ] || exit 0
rustup component add llvm-tools ||
    echo "warning: Rust's coverage needs an llvm-profdata and an llvm-cov on PATH that match rustc" >&2

#!/bin/sh
# Builds the reference to build/rust/gamedp. Run it from the checkout's root.
set -eu
. scripts/toolchains.sh
require rust

# Cargo trusts mtimes, so it would miss an edit that kept one.
cargo clean --quiet --locked --release --package gamedp
cargo build --quiet --locked --release --package gamedp

# A rename, so that a run in progress never sees half a program.
mkdir -p build/rust
cp "${CARGO_TARGET_DIR:-target}/release/gamedp" "build/rust/gamedp.$$"
mv -f "build/rust/gamedp.$$" build/rust/gamedp

#!/bin/sh
# Usage: reference/build.sh [CARGO-FLAG...]
# Builds the reference to build/rust/gamedp. Run it from the checkout's root.
set -eu
. scripts/toolchains.sh
require rust

program=${CARGO_TARGET_DIR:-target}/release/gamedp
checksums() {
    find "$@" -type f -exec cksum {} + 2>/dev/null | LC_ALL=C sort
}

# Cargo trusts mtimes, so it would miss an edit that kept one. Its build is kept only if these sources made it.
sources=$(checksums reference/src)
if [ "$sources$(checksums "$program")" != "$(cat "$program.checksums" 2>/dev/null)" ]; then
    cargo clean --quiet --locked --release --package gamedp
fi
# With the whole workspace selected, shared crates get the same features as for conform, and are compiled once.
[ $# -gt 0 ] || set -- --quiet
cargo build --locked --release --workspace --bin gamedp "$@"
echo "$sources$(checksums "$program")" >"$program.checksums"

# A rename, so that a run in progress never sees half a program.
mkdir -p build/rust
cp "$program" "build/rust/gamedp.$$"
mv -f "build/rust/gamedp.$$" build/rust/gamedp

#!/bin/sh
# Installs conform and gamedp outside the checkout, from their archives and from Git, and uses them
# there. The archives hold the working tree; Git gives the last commit.
set -eu
cd "$(dirname "$0")/.."
. scripts/toolchains.sh
require rust
require python

# The wrong solution below is meant to fail, and must not show in the summary of a CI job.
unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY

checkout=$PWD
builds=$checkout/build/install-target
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
trap 'exit 130' HUP INT TERM

# Dependencies that the tests have compiled need not be compiled again.
if [ ! -d "$builds" ] && [ -d target/debug/deps ]; then
    mkdir -p "$builds/debug"
    cp -Rp target/debug/.fingerprint target/debug/build target/debug/deps "$builds/debug" || rm -rf "$builds"
fi

sed -n '/^\[profile\.dev\]/,$p' Cargo.toml >"$outside/profile.toml"

# Usage: install_into ROOT CRATE SOURCE...
# An archive has no workspace, so the workspace's dev profile is given here, for all builds to share.
install_into() {
    root=$1 crate=$2
    shift 2
    echo "== Installing $crate into $root"
    (cd "$outside" && CARGO_INCREMENTAL=0 cargo install --locked --debug --root "$root" \
        --target-dir "$builds" --config "$outside/profile.toml" "$@" "$crate")
}

# Usage: expect CODE TEXT COMMAND...
expect() {
    code=$1 text=$2 got=0
    shift 2
    "$@" >"$outside/log" 2>&1 || got=$?
    if [ "$got" -ne "$code" ] || ! grep -qF -- "$text" "$outside/log"; then
        cat "$outside/log" >&2
        echo "error: \`$*\` exited with code $got; expected code $code and \"$text\"" >&2
        exit 1
    fi
    echo "ok: $*"
}

# Usage: try ROOT
try() (
    PATH=$1/bin:$PATH
    expect 0 "$1/bin/conform" command -v conform
    expect 0 "$1/bin/gamedp" command -v gamedp
    mkdir "$1/team" "$1/ports" "$1/elsewhere" "$1/learner"

    cd "$1/team"
    expect 0 "conform run" conform init
    expect 0 "All conform" conform run

    cd "$1/ports"
    printf 'def solve(task, data):\n    return data.decode(errors="replace").upper()\n' >text.py
    printf 'def solve(task, data):\n    return data.upper()\n' >ascii.py
    cp text.py same.py
    printf 'Straße' >street.txt
    expect 0 "All conform" conform compare --solve text.py same.py --inputs street.txt --cases 200
    expect 1 "FAIL ascii.py" conform compare --solve text.py ascii.py --inputs street.txt --cases 200

    cd "$1/elsewhere"
    expect 0 "All conform" conform --config "$checkout/conform.toml" run --task predict-diff,first-move

    cd "$1/learner"
    gamedp manifest >conform.toml
    cp "$checkout"/harness/tests/users/fixtures/learner/*.py .
    expect 0 "predict-diff" conform list
    expect 0 "Input of example-1" conform list predict-diff
    expect 0 "All conform" conform check predict-diff table.py --tag example,max
    expect 1 "pitfall:greedy" conform check predict-diff greedy.py --tag example
)

cargo package --quiet --locked --no-verify --allow-dirty --package conform --package gamedp --target-dir "$builds"
for crate in conform gamedp; do
    version=$(cargo pkgid --package "$crate" | sed 's/.*[#@]//')
    # With the archive's fixed dates, cargo would take an earlier run's build for this one's.
    tar -xzmf "$builds/package/$crate-$version.crate" -C "$outside"
    install_into "$outside/from-archive" "$crate" --path "$outside/$crate-$version"
done
try "$outside/from-archive"

url=$(python3 -c 'import pathlib; print(pathlib.Path.cwd().as_uri())')
for crate in conform gamedp; do
    install_into "$outside/from-git" "$crate" --git "$url"
done
try "$outside/from-git"
echo "Both installations work."

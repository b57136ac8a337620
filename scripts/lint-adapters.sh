#!/bin/sh
# Usage: scripts/lint-adapters.sh
# Checks the adapters, the benchmark's serve loops and the ports of examples/purl, in all five languages. It first
# installs the pinned tools into build/ if need be. ruff is left out, since `make lint` runs it on every Python file.
set -eu
cd "$(dirname "$0")/.."
. scripts/toolchains.sh
for toolchain in rust go java maven python; do require "$toolchain"; done
if ! command -v npm >/dev/null; then
    echo "error: npm is missing: install Node.js 20 or later (apt install npm, or brew install node)" >&2
    exit 2
fi
export LC_ALL=C.UTF-8

adapters=harness/src/languages/adapters
loops=tools/bench/loops
purl=examples/purl
out=build/lint-adapters
mkdir -p "$out"

# Both files are named port.py, so mypy takes them one at a time.
scripts/venv.sh build/dev-venv python/requirements.txt requirements-dev.txt
sh "$purl/python/build.sh"
build/dev-venv/bin/mypy --no-error-summary "$adapters/port.py" "$loops/loop.py"
build/dev-venv/bin/mypy --no-error-summary --python-executable "$purl/build/python/bin/python" "$purl/python/port.py"

if gofmt -l "$adapters" "$loops" "$purl/go" | grep .; then
    echo "error: gofmt would change the files above" >&2
    exit 1
fi
# The adapter makes system calls, which differ between these platforms.
for platform in linux/amd64 linux/arm64 darwin/arm64; do
    GOOS=${platform%/*} GOARCH=${platform#*/} go vet "$adapters/port.go"
done
go vet "$loops/loop.go"
go -C "$purl/go" vet .

# The formatter is the one that java/pom.xml names.
version=$(sed -n '/<googleJavaFormat>/,/<\/googleJavaFormat>/s/.*<version>\(.*\)<\/version>.*/\1/p' java/pom.xml)
formatter=$out/google-java-format-$version-all-deps.jar
if [ ! -f "$formatter" ]; then
    mvn --batch-mode --quiet org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
        "-Dartifact=com.google.googlejavaformat:google-java-format:$version:jar:all-deps" "-DoutputDirectory=$PWD/$out"
fi
java -jar "$formatter" --dry-run --set-exit-if-changed "$adapters/Port.java" "$loops/Loop.java" "$purl/java/Port.java"
javac --release 17 -Xlint:all -Werror -d "$out/classes" "$adapters/Port.java" "$loops/Loop.java"
library=$purl/build/java/packageurl-java.jar
[ -f "$library" ] || sh "$purl/java/build.sh"
javac --release 17 -Xlint:all -Werror -cp "$library" -d "$out/classes" "$purl/java/Port.java"

rustfmt --check --edition 2024 "$adapters/port.rs" "$loops/loop.rs" "$purl/rust/port.rs"
for edition in 2021 2024; do
    clippy-driver --edition "$edition" --emit metadata --out-dir "$out" -D warnings "$adapters/port.rs"
done
clippy-driver --edition 2024 --emit metadata --out-dir "$out" -D warnings "$loops/loop.rs"
cargo clippy --locked --quiet --manifest-path "$purl/rust/Cargo.toml" --target-dir "$out/cargo" -- -D warnings

version=2.6.11
biome=build/biome-$version
if [ ! -x "$biome/node_modules/.bin/biome" ]; then
    mkdir -p "$biome"
    npm install --prefix "$biome" --ignore-scripts --no-audit --no-fund --loglevel=error "@biomejs/biome@$version"
fi
check_js() {
    "$biome/node_modules/.bin/biome" ci --colors=off --error-on-warnings --indent-style=space --line-width=100 "$@"
}
check_js "$loops/loop.js" "$purl/js/port.js"
# The adapter offers text(), which its own example does not call. The purl port holds the same adapter to this rule.
check_js --skip=correctness/noUnusedVariables "$adapters/port.js"

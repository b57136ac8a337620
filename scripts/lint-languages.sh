#!/bin/sh
# Usage: scripts/lint-languages.sh
# Checks the source files that belong to no port of the game suite: the adapters, the warm servers and their test
# programs, the starter ports, the programs of the benchmark and of `make planted`, and the ports of examples/purl. It
# first installs the pinned tools into build/ if need be.
# ruff is left out, since `make lint` runs it on every Python file.
set -eu
cd "$(dirname "$0")/.."
. scripts/toolchains.sh
for toolchain in rust go java maven python; do require "$toolchain"; done
if ! command -v npm >/dev/null; then
    echo "error: npm is missing: install it with Node.js (apt install npm, or brew install node)" >&2
    exit 2
fi
export LC_ALL=C.UTF-8

adapters=harness/src/exec/languages/adapters
warm=harness/src/exec/languages/warm
node=harness/src/exec/languages/node
programs=harness/tests/warm/programs
loops=tools/bench/loops
solutions=tools/bench/solutions
solve=harness/src/exec/languages/solve
coverage=harness/src/exec/coverage/tools
starters=harness/starter/ports
planted=tools/planted/programs
purl=examples/purl
out=build/lint-languages
mkdir -p "$out"

scripts/venv.sh build/lint-venv python/requirements.txt requirements-dev.txt tools/mutants/requirements.txt \
    requirements-lint.txt
build/lint-venv/bin/mypy --no-error-summary "$adapters/port.py" "$solve/solve.py" "$loops/loop.py" "$warm"/*.py \
    "$programs"/*.py harness/src/exec/languages/dependencies/*.py "$coverage/lines.py"
# A `solve` file imports the adapter as `conform`.
cp "$adapters/port.py" "$out/conform.py"
scripts/venv.sh "$out/purl-venv" "$purl/python/requirements.txt"
for port in "$starters/port.py" "$purl/python/port.py"; do
    MYPYPATH=$out build/lint-venv/bin/mypy --no-error-summary --python-executable "$out/purl-venv/bin/python" "$port"
done

if gofmt -l "$adapters" "$loops" "$solutions" "$starters" "$planted" "$purl/go" | grep .; then
    echo "error: gofmt would change the files above" >&2
    exit 1
fi
# The adapter makes system calls, which differ between these platforms.
for platform in linux/amd64 linux/arm64 darwin/arm64; do
    GOOS=${platform%/*} GOARCH=${platform#*/} go vet "$adapters/port.go"
done
for program in "$loops"/*.go "$solutions"/*.go "$starters/port.go"; do go vet "$program"; done

# The formatter is the one that java/pom.xml names.
version=$(sed -n '/<googleJavaFormat>/,/<\/googleJavaFormat>/s/.*<version>\(.*\)<\/version>.*/\1/p' java/pom.xml)
formatter=$out/google-java-format-$version-all-deps.jar
if [ ! -f "$formatter" ]; then
    mvn --batch-mode --quiet org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
        "-Dartifact=com.google.googlejavaformat:google-java-format:$version:jar:all-deps" "-DoutputDirectory=$PWD/$out"
fi
set -- "$adapters/Port.java" "$loops/Loop.java" "$solutions/Solution.java" "$warm"/*.java "$programs"/*.java
# The programs that compile only with an adapter or a library are formatted here, and built where they are run.
java -XX:TieredStopAtLevel=1 -jar "$formatter" --dry-run --set-exit-if-changed "$@" "$solve"/*.java "$starters"/*.java \
    "$coverage/Lines.java" "$planted"/*.java "$purl/java/Port.java"
javac -J-XX:TieredStopAtLevel=1 --release 17 -Xlint:all -Werror -d "$out/classes" "$@"

rustfmt --check --edition 2024 "$adapters/port.rs" "$loops/loop.rs" "$solutions/solution.rs" "$starters/port.rs" \
    "$planted"/*.rs "$purl/rust/port.rs"
for edition in 2021 2024; do
    clippy-driver --edition "$edition" --emit metadata --out-dir "$out" -D warnings "$adapters/port.rs"
done
for program in "$loops/loop.rs" "$solutions/solution.rs"; do
    clippy-driver --edition 2024 --emit metadata --out-dir "$out" -D warnings "$program"
done
clippy-driver --edition 2024 --crate-type lib --emit metadata --out-dir "$out" -D warnings "$starters/port.rs"

cc -fsyntax-only -Wall -Wextra -Werror "$solutions/solution.c"

version=2.6.11
biome=build/biome-$version
if [ ! -x "$biome/node_modules/.bin/biome" ]; then
    mkdir -p "$biome"
    npm install --prefix "$biome" --ignore-scripts --no-audit --no-fund --loglevel=error "@biomejs/biome@$version"
fi
check_js() {
    "$biome/node_modules/.bin/biome" ci --colors=off --error-on-warnings --indent-style=space --line-width=100 "$@"
}
check_js "$loops/loop.js" "$solutions/solution.js" "$starters/port.js" "$planted"/*.js "$purl/js/port.js"
# conform's scripts are CommonJS, where "use strict" has an effect. The test programs are written as learners write them.
check_js --skip=suspicious/noRedundantUseStrict --skip=style/useNodejsImportProtocol --skip=style/useTemplate \
    "$warm"/*.js "$node"/*js "$solve"/*.js "$coverage/lines.cjs" "$programs"/*.js
# The adapter offers text(), which its own example does not call.
check_js --skip=correctness/noUnusedVariables "$adapters/port.js"

# shellcheck shell=sh
# Finds toolchains. Source it from the checkout's root, then call `require NAME`.
# Toolchains that scripts/setup.sh installed come first on PATH.

for bin in "$PWD"/.toolchains/*/bin; do
    if [ -d "$bin" ]; then PATH="$bin:$PATH"; fi
done
if [ -d .toolchains/java/lib/jvm ]; then export JAVA_HOME="$PWD/.toolchains/java/lib/jvm"; fi
export PATH

# Whether the first dotted number on stdin is at least MAJOR.MINOR.
at_least() {
    awk -v major="$1" -v minor="$2" '
        !seen && match($0, /[0-9]+(\.[0-9]+)?/) { split(substr($0, RSTART, RLENGTH), v, "."); seen = 1 }
        END { exit !(seen && (v[1] + 0 > major || (v[1] + 0 == major && v[2] + 0 >= minor))) }'
}

usable() {
    case $1 in
    rust) cargo --version | at_least 1 89 ;;
    go) go version | at_least 1 22 ;;
    java) javac -version | at_least 17 0 ;;
    maven) mvn --batch-mode --version | grep 'Apache Maven' | sed 's/.*Apache Maven//' | at_least 3 8 ;;
    python) python3 -c 'import ensurepip, sys, venv; sys.exit(sys.version_info < (3, 11))' ;;
    *) false ;;
    esac 2>/dev/null
}

wanted() {
    case $1 in
    rust) echo "Rust 1.89 or later (from https://rustup.rs; if you have rustup: rustup update stable && rustup default stable)" ;;
    go) echo "Go 1.22 or later (from https://go.dev/dl, or brew install go)" ;;
    java) echo "a JDK, 17 or later (apt install openjdk-17-jdk-headless, or openjdk-21-jdk-headless on Debian 13, or brew install --cask temurin)" ;;
    maven) echo "Maven 3.8 or later (apt install maven on Debian 12, Ubuntu 24.04 or later, or brew install maven)" ;;
    python) echo "Python 3.11 or later, with venv (apt install python3-venv on Debian 12, Ubuntu 24.04 or later, or brew install python)" ;;
    esac
}

require() {
    usable "$1" && return
    echo "error: $1 is missing or too old: install $(wanted "$1")" >&2
    [ "$1" = rust ] || echo "With micromamba, mamba or conda on PATH, scripts/setup.sh $1 installs it for this checkout." >&2
    exit 2
}

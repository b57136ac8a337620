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
    rust) echo "Rust 1.89 or later (rustup toolchain install stable)" ;;
    go) echo "Go 1.22 or later (apt install golang-go, or brew install go)" ;;
    java) echo "a JDK, 17 or later (apt install default-jdk-headless, or brew install openjdk)" ;;
    maven) echo "Maven 3.8 or later (apt install maven, or brew install maven)" ;;
    python) echo "Python 3.11 or later, with venv (apt install python3-venv, or brew install python)" ;;
    esac
}

require() {
    usable "$1" && return
    echo "error: $1 is missing or too old: install $(wanted "$1")" >&2
    exit 2
}

"""For each language: which files hold solver code, and how to build and run a copy of them."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import tree_sitter_go
import tree_sitter_java
import tree_sitter_python
import tree_sitter_rust
from tree_sitter import Language as Grammar
from tree_sitter import Node, Parser


@dataclass(frozen=True)
class Language:
    name: str
    grammar: Callable[[], object]
    source_folder: str
    """Solver files are named by their paths from this folder."""
    include: tuple[str, ...]
    exclude: tuple[str, ...]
    copied: tuple[str, ...]
    """The files and folders that a build needs."""
    build: tuple[str, ...]
    serve: tuple[str, ...]
    replaced: Mapping[str, str] = field(default_factory=dict)
    """Files of the copy, each with the file of the checkout that takes its place."""

    def solver_files(self, root: Path) -> dict[str, bytes]:
        folder = root / self.source_folder
        paths = sorted({path for pattern in self.include for path in folder.glob(pattern)})
        return {
            path.relative_to(folder).as_posix(): path.read_bytes()
            for path in paths
            if not any(path.match(pattern) for pattern in self.exclude)
        }

    def parse(self, source: bytes) -> Node:
        return Parser(Grammar(self.grammar())).parse(source).root_node


# The release profile is kept, because a debug build would catch overflows that the real program
# lets through.
RUST = Language(
    name="rust",
    grammar=tree_sitter_rust.language,
    source_folder="reference/src",
    include=("tasks/*.rs", "ends.rs", "random.rs", "score.rs"),
    exclude=("mod.rs",),
    copied=("Cargo.toml", "Cargo.lock", "harness", "reference"),
    replaced={"reference/src/main.rs": "tools/mutants/serve_main.rs"},
    build=(
        *("cargo", "rustc", "--quiet", "--locked", "--release", "--package=gamedp", "--bin=gamedp"),
        *("--target-dir=target", "--message-format=short"),
        "--config=profile.release.incremental=true",
        "--config=profile.release.opt-level=0",
        "--config=profile.release.package.gamedp.opt-level=1",
        "--config=profile.release.codegen-units=256",
        *("--", "--cap-lints=allow"),
    ),
    serve=("target/release/gamedp",),
)

GO = Language(
    name="go",
    grammar=tree_sitter_go.language,
    source_folder="go/internal",
    include=("*/*.go",),
    exclude=("*_test.go", "input/*", "serve/*", "registry.go", "run.go"),
    copied=("go",),
    build=(
        *("env", "CGO_ENABLED=0", "GOWORK=off", "go", "-C", "go", "build", "-buildvcs=false"),
        *("-ldflags=-s -w", "-o", "../gamedp", "./cmd/gamedp"),
    ),
    serve=("./gamedp", "--serve"),
)

# Java 17 cannot open files under a non-ASCII path in any other kind of locale.
UTF_8_LOCALE = ("env", "LC_ALL=C.UTF-8")

JAVA = Language(
    name="java",
    grammar=tree_sitter_java.language,
    source_folder="java/src/main/java/gamedp",
    include=("tasks/*.java", "game/*.java"),
    exclude=("Registry.java", "Task.java"),
    copied=("java/src/main",),
    build=(
        *UTF_8_LOCALE,
        *("javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none", "-nowarn"),
        *("-XDstringConcat=inline", "-encoding", "UTF-8", "-d", "classes", "-Xprefer:source"),
        *("-sourcepath", "java/src/main/java", "java/src/main/java/gamedp/Main.java"),
    ),
    serve=(
        *UTF_8_LOCALE,
        *("java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx512m"),
        *("-cp", "classes", "gamedp.Main", "--serve"),
    ),
)

# Bytecode is checked by hash, since two mutants can share a size and a modification time.
PYTHON = Language(
    name="python",
    grammar=tree_sitter_python.language,
    source_folder="python/gamedp",
    include=("**/*.py",),
    exclude=("__init__.py", "cli.py", "errors.py", "reader.py", "registry.py", "serve.py"),
    copied=("python",),
    build=(
        *(sys.executable, "-IS", "-m", "compileall", "-q", "-f"),
        *("--invalidation-mode=checked-hash", "python/gamedp"),
    ),
    serve=(sys.executable, "-EsS", "python/main.py", "--serve"),
)

LANGUAGES = {language.name: language for language in (RUST, GO, JAVA, PYTHON)}

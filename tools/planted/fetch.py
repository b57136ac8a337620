"""Downloads a library's source once, with the tool of its own ecosystem."""

import json
import shutil
import sys
import tarfile
import zipfile
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.measure.command import command

from .catalog import Library

MAVEN_COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy"


def _run(folder: Path, *words: object) -> str:
    return replace(command(*words), folder=folder).run().text


def _pip(package: str, version: str, scratch: Path) -> Path:
    flags = ("--quiet", "--no-deps", "--no-compile", "--only-binary=:all:", "--target=source")
    _run(scratch, sys.executable, "-m", "pip", "install", *flags, f"{package}=={version}")
    return scratch / "source"


def _npm(package: str, version: str, scratch: Path) -> Path:
    _run(scratch, "npm", "pack", "--ignore-scripts", f"{package}@{version}")
    with tarfile.open(next(scratch.glob("*.tgz"))) as archive:
        archive.extractall(scratch, filter="data")
    return scratch / "package"


def _go(package: str, version: str, scratch: Path) -> Path:
    module = json.loads(_run(scratch, "go", "mod", "download", "-json", f"{package}@{version}"))
    # The files in Go's own cache are read-only, and a copy would be too.
    with zipfile.ZipFile(module["Zip"]) as archive:
        archive.extractall(scratch)
    return scratch / f"{package}@{version}"


def _maven(package: str, version: str, scratch: Path) -> Path:
    artifact = f"-Dartifact={package}:{version}:jar:sources"
    _run(scratch, "mvn", "--batch-mode", MAVEN_COPY, artifact, f"-DoutputDirectory={scratch}")
    with zipfile.ZipFile(next(scratch.glob("*.jar"))) as archive:
        archive.extractall(scratch / "source")
    return scratch / "source"


def _cargo(package: str, version: str, scratch: Path) -> Path:
    (scratch / "lib.rs").touch()
    (scratch / "Cargo.toml").write_text(
        '[workspace]\n[package]\nname = "fetch"\nedition = "2021"\n[lib]\npath = "lib.rs"\n'
        f'[dependencies]\n{package} = "={version}"\n'
    )
    _run(scratch, "cargo", "vendor", "--quiet", "--respect-source-config", "vendor")
    return scratch / "vendor" / package


_FETCHERS = {"python": _pip, "js": _npm, "go": _go, "java": _maven, "rust": _cargo}


def source_of(library: Library) -> Path:
    """The folder of the pristine source. It appears only once the download is whole."""
    source = library.folder / f"source-{library.version}"
    if not source.is_dir():
        library.folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=library.folder) as scratch:
            fetch = _FETCHERS[library.language]
            shutil.move(fetch(library.package, library.version, Path(scratch)), source)
    return source

"""Reads the libraries, their samples and their bugs from the files in `libraries`."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from tools.measure.command import ROOT

from .edits import Edit

SETS = ("tuning", "held-out")
PROGRAMS = Path(__file__).with_name("programs")


@dataclass(frozen=True)
class Bug:
    name: str
    edit: Edit
    witness: bytes


@dataclass(frozen=True)
class Library:
    name: str
    language: str
    package: str
    version: str
    set: str
    solver: Path
    binary: bool
    samples: tuple[bytes, ...]
    bugs: tuple[Bug, ...]

    @property
    def folder(self) -> Path:
        """Where its download, its variants and its runs are kept."""
        return ROOT / "build" / "planted" / self.name


def _read(path: Path) -> Library:
    keys = tomllib.loads(path.read_text(encoding="utf-8"))
    binary = keys.get("hex", False)

    def stdin(text: str) -> bytes:
        return bytes.fromhex(text) if binary else text.encode()

    bugs = []
    for bug in keys["bug"]:
        start, end = bug["columns"]
        edit = Edit(bug["file"], bug["line"], start, end, bug["text"])
        bugs.append(Bug(bug["name"], edit, stdin(bug["witness"])))
    return Library(
        name=path.stem,
        language=keys["language"],
        package=keys["package"],
        version=keys["version"],
        set=keys["set"],
        solver=PROGRAMS / keys["solver"],
        binary=binary,
        samples=tuple(map(stdin, keys["samples"])),
        bugs=tuple(bugs),
    )


def libraries() -> list[Library]:
    """All the libraries, with the tuning set first."""
    paths = sorted(Path(__file__).with_name("libraries").glob("*.toml"))
    return sorted(map(_read, paths), key=lambda library: SETS.index(library.set))

"""The programs of conform.toml, the harness that runs them, and vector folders for it."""

import json
import os
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .command import ROOT, Command, command, require

MANIFEST = tomllib.loads((ROOT / "conform.toml").read_text(encoding="utf-8"))
CONFORM = command("target/release/conform")


def _program(entry: Mapping[str, Any]) -> Command:
    kept = {name: value for name, value in os.environ.items() if name not in entry.get("unset", [])}
    return Command(tuple(entry["run"]), kept | entry.get("env", {}))


PROGRAMS = {name: _program(entry) for name, entry in MANIFEST["impl"].items()}
REFERENCE = PROGRAMS[MANIFEST["reference"]]


@dataclass(frozen=True)
class Case:
    stdin: bytes
    stdout: bytes


def build_programs() -> None:
    for name in PROGRAMS:
        CONFORM.plus("exec", name, "--serve").run()


def write_vectors(folder: Path, task: str, cases: Iterable[Case], tags: Sequence[str] = ()) -> None:
    """The cases' ids are their positions, counted from 0."""
    folder.mkdir(parents=True, exist_ok=True)
    tagged = {"tags": tags} if tags else {}
    with (folder / f"{task}.json").open("w", encoding="utf-8") as file:
        file.write(f'{{"format": 1, "task": "{task}", "cases": [')
        for number, case in enumerate(cases):
            streams = {"stdin": case.stdin.decode(), "stdout": case.stdout.decode()}
            file.write(",\n" if number else "\n")
            file.write(json.dumps({"id": str(number), **tagged, **streams}))
        file.write("\n]}\n")


def passes(report: str) -> int:
    """The number of results in the report of a run, all of which must be passes."""
    counts = re.findall(r"^All conform: (\d+) pass in ", report, re.MULTILINE)
    require(len(counts) == 1, f"not every case passed:\n{report[-2000:]}")
    return int(counts[0])


def require_passes(report: str, wanted: int) -> None:
    found = passes(report)
    require(found == wanted, f"{found} cases passed, where there should be {wanted}")

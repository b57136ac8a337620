"""The programs of conform.toml, the harness that runs them, and suites for it."""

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


def write_files(folder: Path, cases: Iterable[Case]) -> None:
    """Each case as `N.in` and `N.out`, where N is its position, counted from 0."""
    folder.mkdir(parents=True)
    for number, case in enumerate(cases):
        (folder / f"{number}.in").write_bytes(case.stdin)
        (folder / f"{number}.out").write_bytes(case.stdout)


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(value[key])}" for key in value) + "}"
    if isinstance(value, list):
        return "[" + ",\n".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def write_suite(folder: Path, keys: Mapping[str, object]) -> Command:
    """Writes a manifest with these keys, and returns the harness set to read it."""
    manifest = folder / "conform.toml"
    lines = [f"{key} = {_toml(value)}\n" for key, value in {"format": 1, **keys}.items()]
    folder.mkdir(parents=True, exist_ok=True)
    manifest.write_text("".join(lines), encoding="utf-8")
    return CONFORM.plus("--config", manifest)


def require_verdicts(report: str, wanted: Mapping[str, int]) -> None:
    """The report's headline must count these verdicts, and no others."""
    headlines = re.findall(r"^\S[^:\n]*: ((?:\d+ [a-z-]+(?:, )?)+) in \d", report, re.MULTILINE)
    found = [{name: int(n) for n, name in map(str.split, line.split(", "))} for line in headlines]
    require(found == [wanted], f"the verdicts should be {wanted}:\n{report[-2000:]}")


def passes(report: str) -> int:
    """The number of results in the report of a run, all of which must be passes."""
    counts = re.findall(r"^All conform: (\d+) pass in ", report, re.MULTILINE)
    require(len(counts) == 1, f"not every case passed:\n{report[-2000:]}")
    return int(counts[0])


def require_passes(report: str, wanted: int) -> None:
    found = passes(report)
    require(found == wanted, f"{found} cases passed, where there should be {wanted}")


def passing_seconds(run: Command, results: int) -> float:
    """The time of a command of the harness, which must report this many passes and nothing else."""
    finished = run.run()
    require_passes(finished.text, results)
    return finished.seconds

"""Runs conform on a suite of two variants, and reads what it reported."""

import base64
import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tools.measure.command import Command, require
from tools.measure.suite import write_suite

from .answers import TASK

# A program appends each input to the file that this variable names, as a line of hex.
CAPTURE = "PLANTED_INPUTS"
# A JVM announces each of these on stderr, where a rejection must come first.
JVM_OPTIONS = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"]


@dataclass(frozen=True, kw_only=True)
class Variant(Command):
    """A built program, with its `coverage` command and the folder of its sources."""

    coverage: tuple[str, ...]
    home: Path

    def keys(self) -> dict[str, object]:
        commands = {"run": list(self.words), "coverage": list(self.coverage)}
        return {**commands, "sources": [str(self.home)], "serve": True}


@dataclass(frozen=True)
class Divergence:
    minimal: bytes
    passing: bytes | None
    trigger: str
    cases: int
    # The files and lines of the port's suspects.
    suspects: Sequence[tuple[str, int]] = ()


@dataclass(frozen=True)
class Run:
    divergences: Sequence[Divergence]
    # These are all the inputs that the port was given, in shrinking too.
    inputs: frozenset[bytes]
    warnings: Sequence[str]


def _stored(value: str | Mapping[str, str]) -> bytes:
    return value.encode() if isinstance(value, str) else base64.b64decode(value["base64"])


def read_divergence(entry: Mapping[str, Any]) -> Divergence:
    minimal = entry["minimal"]
    passing = minimal.get("passing", entry.get("passing"))
    trigger = entry.get("trigger") or []
    return Divergence(
        minimal=_stored(minimal.get("stdin", "")),
        passing=None if passing is None else _stored(passing),
        trigger=trigger if isinstance(trigger, str) else "; ".join(trigger),
        cases=entry["cases"],
        suspects=tuple(
            (one["file"], one["line"])
            for one in entry.get("suspects", [])
            if one["impl"] == entry["impl"]
        ),
    )


def write_pair(folder: Path, reference: Variant, port: Variant, cases: Mapping[str, bytes]) -> None:
    """Writes a new suite, so that nothing is left of what an earlier run learned."""
    if folder.exists():
        shutil.rmtree(folder)
    programs = {
        "pristine": {**reference.keys(), "unset": [CAPTURE, *JVM_OPTIONS]},
        "port": {**port.keys(), "unset": JVM_OPTIONS},
    }
    keys = {
        "reference": "pristine",
        "compare": {"rejections": "exit"},
        "cases": [{"task": TASK, "stdin": "cases/{id}.in"}],
        "impl": programs,
    }
    write_suite(folder, keys)
    (folder / "cases").mkdir()
    for name, stdin in cases.items():
        (folder / "cases" / f"{name}.in").write_bytes(stdin)


def run_conform(conform: Command, folder: Path) -> Run:
    """Leaves the command, the report, the record and the port's inputs in the suite's folder."""
    captured = folder / "inputs.hex"
    env = {**conform.env, CAPTURE: str(captured)}
    run = replace(conform, folder=folder, env=env).plus("--json", "record.json")
    with run.start() as process:
        report = b"".join(process.communicate())
    (folder / "report.txt").write_bytes(f"$ {run}\n".encode() + report)
    said = report[-2000:].decode(errors="replace")
    require(process.returncode in (0, 1), f"`{run}` exited {process.returncode}\n{said}")

    record = json.loads((folder / "record.json").read_bytes())
    require(not record.get("interrupted"), f"the run in {folder} was interrupted")
    require(captured.exists(), f"the port in {folder} noted no inputs")
    return Run(
        divergences=[read_divergence(entry) for entry in record.get("divergences", [])],
        inputs=frozenset(map(bytes.fromhex, captured.read_text().splitlines())),
        warnings=[problem["text"] for problem in record.get("problems", [])],
    )

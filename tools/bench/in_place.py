"""Cases that are read where they lie, from a file each or from one JSON or CSV file.

Each is a seeded JSON object of about 100 bytes, and a Go worker echoes it.
"""

import csv
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from tools.measure.driver import Session
from tools.measure.markdown import TIMES, duration, judged, megabytes, ratio, table
from tools.measure.suite import Case, passing_seconds, require_passes, write_files, write_suite

from . import json_comparison
from .echo import Echo
from .memory import run_watched

MEMORY_TARGET = 500 * 10**6
GROUPS = 10
MOST_GROWTH = 12
"""How many times the time and the memory ten times the cases may take."""

Layout = Callable[[Path, Sequence[Case]], dict[str, object]]
"""Writes cases into a suite's folder, and returns the `[[cases]]` table that finds them."""


def _in_files(folder: Path, cases: Sequence[Case]) -> dict[str, object]:
    write_files(folder / "tests", cases)
    return {"stdin": "tests/{id}.in", "stdout": "tests/{id}.out"}


def _in_json(folder: Path, cases: Sequence[Case]) -> dict[str, object]:
    tests = [
        {"name": f"case-{number}", "input": case.stdin.decode(), "output": case.stdout.decode()}
        for number, case in enumerate(cases)
    ]
    folder.mkdir()
    (folder / "tests.json").write_text(json.dumps({"tests": tests}, indent=2), encoding="utf-8")
    paths = {"each": "$.tests[*]", "id": "$.name", "stdin": "$.input", "stdout": "$.output"}
    return {"file": "tests.json", **paths}


def _in_groups(folder: Path, cases: Sequence[Case]) -> dict[str, object]:
    """The groups grow with the file, and each input has a part that it inherits from its group."""
    tests = [{"data": case.stdin.decode()} for case in cases]
    for test in tests:
        test["output"] = json.dumps({"data": test["data"], "rule": "copy"}, separators=(",", ":"))
    groups = [{"rule": "copy", "tests": tests[start::GROUPS]} for start in range(GROUPS)]
    folder.mkdir()
    (folder / "tests.json").write_text(json.dumps(groups, indent=2), encoding="utf-8")
    parts = {"data": "$.data", "rule": "$.rule"}
    return {
        "file": "tests.json",
        "each": ["$[*]", "$.tests[*]"],
        "stdin": parts,
        "stdout": "$.output",
    }


def _in_csv(folder: Path, cases: Sequence[Case]) -> dict[str, object]:
    folder.mkdir()
    rows = [(case.stdin.decode(), case.stdout.decode()) for case in cases]
    with (folder / "tests.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("input", "output"), *rows])
    return {"file": "tests.csv", "stdin": "$.input", "stdout": "$.output"}


def _growth(small: float, large: float) -> str:
    return judged(ratio(large / small), large / small <= MOST_GROWTH)


def _row(session: Session, echo: Echo, label: str, layout: Layout, sizes: list[int]) -> list[str]:
    times, peaks = [], []
    for size in sizes:
        folder = session.scratch / f"{label} {size}".replace(" ", "-")
        texts = map(json_comparison.compact, json_comparison.objects(size))
        entry = {"task": "echo", **layout(folder, [Case(text, text) for text in texts])}
        run = write_suite(folder, {"impl": {"echo": echo.right}, "cases": [entry]}).plus("run")
        finished, own_peak = run_watched(run)
        require_passes(finished.text, size)
        peaks.append(own_peak)
        times.append(median(passing_seconds(run, size) for _ in range(session.runs)))
    return [
        label,
        *map(duration, times),
        _growth(*times),
        judged(megabytes(max(peaks)), max(peaks) < MEMORY_TARGET),
        _growth(*peaks),
    ]


def measure(session: Session) -> str:
    sizes = [100, 1000] if session.quick else [10_000, 100_000]
    echo = Echo(session.scratch)
    header = [
        "Cases from",
        *(f"{size:,} cases" for size in sizes),
        f"Growth in time, at most {MOST_GROWTH}",
        f"Harness's peak, under {megabytes(MEMORY_TARGET)}",
        f"Growth in memory, at most {MOST_GROWTH}",
    ]
    rows = [
        _row(session, echo, "Two files each", _in_files, sizes),
        _row(session, echo, "One JSON file", _in_json, sizes),
        _row(session, echo, "Nested JSON", _in_groups, sizes),
        _row(session, echo, "One CSV file", _in_csv, sizes),
    ]
    for column, what, target in (
        (3, "Time for ten times the cases", f"≤ {MOST_GROWTH}{TIMES}"),
        (4, f"The harness's peak for {sizes[-1]:,} cases", f"< {megabytes(MEMORY_TARGET)}"),
    ):
        session.target(f"{what}: files, JSON, nested, CSV", target, *(row[column] for row in rows))
    return f"{table(header, rows)}\n\n{json_comparison.compare(session, echo, sizes[-1])}"

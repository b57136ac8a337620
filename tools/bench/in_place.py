"""Cases that are read where they lie, from a file each or from one JSON file."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from tools.measure.driver import Session
from tools.measure.markdown import duration, judged, megabytes, table
from tools.measure.suite import Case, passing_seconds, require_passes, write_files, write_suite

from . import json_comparison, linear
from .echo import Echo
from .memory import run_watched

MEMORY_TARGET = 500 * 10**6

Layout = Callable[[Path, Sequence[Case]], dict[str, str]]
"""Writes cases into a suite's folder, and returns the `[[cases]]` table that finds them."""


def _in_files(folder: Path, cases: Sequence[Case]) -> dict[str, str]:
    write_files(folder / "tests", cases)
    return {"stdin": "tests/{id}.in", "stdout": "tests/{id}.out"}


def _in_json(folder: Path, cases: Sequence[Case]) -> dict[str, str]:
    tests = [
        {"name": f"case-{number}", "input": case.stdin.decode(), "output": case.stdout.decode()}
        for number, case in enumerate(cases)
    ]
    folder.mkdir()
    (folder / "tests.json").write_text(json.dumps({"tests": tests}, indent=2), encoding="utf-8")
    paths = {"each": "$.tests[*]", "id": "$.name", "stdin": "$.input", "stdout": "$.output"}
    return {"file": "tests.json", **paths}


def _row(session: Session, echo: Echo, label: str, layout: Layout, sizes: list[int]) -> list[str]:
    times, peak = [], 0
    for size in sizes:
        folder = session.scratch / f"{label} {size}".replace(" ", "-")
        texts = map(json_comparison.compact, json_comparison.objects(size))
        entry = {"task": "echo", **layout(folder, [Case(text, text) for text in texts])}
        run = write_suite(folder, {"impl": {"echo": echo.right}, "cases": [entry]}).plus("run")
        finished, own_peak = run_watched(run)
        require_passes(finished.text, size)
        peak = max(peak, own_peak)
        times.append(median(passing_seconds(run, size) for _ in range(session.runs)))
    return [
        label,
        *map(duration, times),
        linear.judged_growth(sizes, times),
        judged(megabytes(peak), peak < MEMORY_TARGET),
    ]


def measure(session: Session) -> str:
    sizes = [100, 1000] if session.quick else [10_000, 100_000]
    echo = Echo(session.scratch)
    header = [
        "Cases from",
        *(f"{size:,} cases" for size in sizes),
        linear.HEADING,
        f"Harness's peak, under {megabytes(MEMORY_TARGET)}",
    ]
    rows = [
        _row(session, echo, "Two files each", _in_files, sizes),
        _row(session, echo, "One JSON file", _in_json, sizes),
    ]
    return f"{table(header, rows)}\n\n{json_comparison.compare(session, echo, sizes[-1])}"

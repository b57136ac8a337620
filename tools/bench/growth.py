"""How reports grow with the number of tasks, and runs with the number of known failures."""

import json
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any
from xml.etree import ElementTree

from tools.measure.command import require
from tools.measure.driver import Session
from tools.measure.markdown import duration, table
from tools.measure.suite import CONFORM, Case, require_verdicts, write_suite, write_vectors

from . import linear
from .echo import MARK, Echo

IMPLEMENTATIONS = 30
TASKS_RUN = 20
KNOWN_FAILURE_EVERY = 10

Trial = Callable[[], float]
"""Runs a command once, and returns its seconds if its verdicts were right."""


def _case(number: int, failing_every: int) -> Case:
    text = f"{'' if number % failing_every else MARK}line {number}\n".encode()
    return Case(text, text)


def _real_record(folder: Path, echo: Echo) -> Any:
    """The record of a run in which one implementation fails the first task."""
    for number in range(TASKS_RUN):
        write_vectors(folder / "vectors", f"task-{number}", [_case(number, TASKS_RUN)])
    programs = {f"right-{number}": echo.right for number in range(1, IMPLEMENTATIONS)}
    suite = write_suite(folder, {"vectors": "vectors", "impl": {**programs, "wrong": echo.wrong}})
    suite.plus("run", "--no-shrink", "--json", folder / "record.json").run(exit_code=1)
    return json.loads((folder / "record.json").read_bytes())


def _repeated(record: Any, copies: int) -> Any:
    """The record with each task repeated under new names. A real run of that size takes minutes."""

    def repeat(entries: list[dict[str, Any]], *keys: str) -> list[dict[str, Any]]:
        return [
            entry | {key: f"{entry[key]}-{copy}" for key in keys}
            for copy in range(copies)
            for entry in entries
        ]

    return record | {
        "plan": record["plan"] | {"tasks": repeat(record["plan"]["tasks"], "name")},
        "divergences": repeat(record["divergences"], "task", "id"),
        "results": repeat(record["results"], "task"),
    }


def _report(folder: Path, real_record: Any, tasks: int) -> Trial:
    failing = tasks // TASKS_RUN
    record = folder / "record.json"
    folder.mkdir()
    record.write_text(json.dumps(_repeated(real_record, failing)), encoding="utf-8")
    verdicts = {"pass": IMPLEMENTATIONS * tasks - failing, "mismatch": failing}
    html, junit, markdown = (folder / f"report.{ending}" for ending in ("html", "xml", "md"))
    report = CONFORM.plus(
        "report", record, "--html", html, "--junit", junit, "--markdown", markdown
    )

    def trial() -> float:
        finished = report.run(exit_code=1)
        require_verdicts(finished.text, verdicts)
        failures = len(ElementTree.parse(junit).findall(".//failure"))
        require(failures == failing, f"JUnit has {failures} failures, not {failing}")
        for page in html, markdown:
            require(b"task-0-0" in page.read_bytes(), f"{page.name} leaves out a failing task")
        return finished.seconds

    return trial


def _known_failures(folder: Path, echo: Echo, cases: int, in_baseline: bool) -> Trial:
    write_vectors(folder / "vectors", "echo", (_case(n, KNOWN_FAILURE_EVERY) for n in range(cases)))
    failing = range(0, cases, KNOWN_FAILURE_EVERY)
    entries = [] if in_baseline else [{"case": f"echo/{n}", "why": "planted"} for n in failing]
    program = {**echo.wrong, "known-failures": entries}
    run = write_suite(folder, {"vectors": "vectors", "impl": {"wrong": program}}).plus("run")
    if in_baseline:
        run.plus("--update-baseline").run()

    def trial() -> float:
        finished = run.run()
        verdicts = {"pass": cases - len(failing), "known-failure": len(failing)}
        require_verdicts(finished.text, verdicts)
        return finished.seconds

    return trial


def measure(session: Session) -> str:
    tasks, cases = ([20, 200], [50, 500]) if session.quick else ([200, 2000], [5000, 50_000])
    scratch, echo = session.scratch, Echo(session.scratch)

    def row(label: str, unit: str, sizes: list[int], trials: list[Trial]) -> list[str]:
        times = [median(trial() for _ in range(session.runs)) for trial in trials]
        steps = f"{sizes[0]:,} and {sizes[1]:,} {unit}"
        return [label, steps, *map(duration, times), linear.judged_growth(sizes, times)]

    record = _real_record(scratch / "real", echo)
    reports = [_report(scratch / f"report-{size}", record, size) for size in tasks]
    rows = [row(f"`report`, {IMPLEMENTATIONS} implementations", "tasks", tasks, reports)]
    for place in "manifest", "baseline":
        trials = [
            _known_failures(scratch / f"{place}-{size}", echo, size, place == "baseline")
            for size in cases
        ]
        rows.append(row(f"`run`, known failures in the {place}", "cases", cases, trials))
    what = "Growth of reports with tasks, and of runs with rules and with pins"
    session.target(what, linear.TARGET, *(row[-1] for row in rows))
    return table(["Command", "Sizes", "Smaller", "Larger", linear.HEADING], rows, labels=2)

"""How soon `conform run --watch` reports a wrong program after it is saved.

The clock stops at the task's `FAIL` line, which waits for the suspects, and so for Go's
instrumented build. The copy does not build or instrument the reference and Java.
"""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter

from tools.measure.command import ROOT, Command, require
from tools.measure.driver import Session
from tools.measure.live import Live, running
from tools.measure.markdown import duration, judged, table
from tools.measure.suite import MANIFEST, write_suite

from .cases import TASK

TARGET = 1
IDLE = "Watching for changes."
COPIED = ("go", "python", "java", "scripts", "vectors", "build/rust", "build/java")
LINKED = ("build/venv", ".toolchains")


@dataclass(frozen=True)
class Port:
    name: str
    file: str
    answer: str
    """The expression in that file which gives the task's answer."""


PYTHON = Port("python", "python/gamedp/tasks/predict_diff.py", "lead(coins)")
GO = Port("go", "go/internal/task/predict_diff.go", "ends.NewTable(coins).Lead()")


class Copy:
    """The game suite in a scratch folder. Ports that are not edited come already built."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._errors: Iterator[int] = count(1)
        for name in COPIED:
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("target"))
        shutil.copy(ROOT / ".gitignore", folder)
        for name in LINKED:
            if (ROOT / name).exists():
                (folder / name).symlink_to(ROOT / name)
        programs = {name: dict(entry) for name, entry in MANIFEST["impl"].items()}
        for name in programs.keys() - {PYTHON.name, GO.name}:
            del programs[name]["build"], programs[name]["sources"]
            programs[name].pop("coverage", None)
            programs[name].pop("coverage-skip", None)
        self.conform = write_suite(folder, {**MANIFEST, "impl": programs})

    def save_wrong(self, port: Port) -> int:
        """Makes the port's answers too large, by an amount that no earlier edit used."""
        source, error = (ROOT / port.file).read_text(encoding="utf-8"), next(self._errors)
        require(source.count(port.answer) == 1, f"{port.file} must hold `{port.answer}` once")
        wrong = source.replace(port.answer, f"{port.answer} + {error}")
        (self._folder / port.file).write_text(wrong, encoding="utf-8")
        return error

    def build_seconds(self, port: Port) -> float:
        """The time of the port's build command alone, after an edit."""
        self.save_wrong(port)
        words = tuple(MANIFEST["impl"][port.name]["build"])
        return Command(words, folder=self._folder).run().seconds


def _seconds_to_failure(copy: Copy, watch: Live, port: Port) -> float:
    saved = perf_counter()
    error = copy.save_wrong(port)
    watch.wait_for("Changed: ")
    failed = watch.wait_for(f"FAIL {port.name} / {TASK}")
    # The size of the error shows that this report is of this edit, and not of an earlier one.
    expected, actual = (
        int(watch.wait_for(f"  {label} ").text.partition("|")[2].strip().removesuffix("\\n"))
        for label in ("expected", "actual")
    )
    require(actual - expected == error, f"the watch reported an older {port.name} program")
    return failed.arrived - saved


def measure(session: Session) -> str:
    copy = Copy(session.scratch)
    # Untimed: the first build in a new folder compiles every package.
    copy.build_seconds(GO)
    build = median(copy.build_seconds(GO) for _ in range(session.runs))
    copy.save_wrong(PYTHON)
    selection = ["--task", TASK] if session.quick else []
    times: dict[Port, list[float]] = {GO: [], PYTHON: []}
    with running(copy.conform.plus("run", "--watch", *selection)) as watch:
        for port, taken in times.items():
            for _ in range(session.runs):
                watch.wait_for(IDLE)
                taken.append(_seconds_to_failure(copy, watch, port))
    python, go = median(times[PYTHON]), median(times[GO])
    rows = [
        ["Python, from the save to `FAIL`", judged(duration(python), python < TARGET)],
        ["Go, from the save to `FAIL`", duration(go)],
        ["Go, the build command alone", duration(build)],
        ["Go, beyond the build", judged(duration(go - build), go - build < TARGET)],
    ]
    figures = f"python {rows[0][1]}", f"go {rows[-1][1]}"
    session.target("From a save to `FAIL`, beyond the build", f"< {TARGET} s", *figures)
    return table(["A wrong task", f"Time, under {TARGET} s"], rows)

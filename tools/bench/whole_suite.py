"""The everyday commands, on the real suite."""

import os

from tools.measure.command import Command, require
from tools.measure.driver import Session
from tools.measure.markdown import duration, judged, megabytes, number, table
from tools.measure.suite import CONFORM, PROGRAMS, passes, require_passes

from .cases import TASK
from .memory import run_watched

MEMORY_TARGET = 200 * 10**6
SECONDS_TARGET = 30


def _make_conformance(selection: list[str]) -> Command:
    # A make that started this driver must not hand its flags, or its ARGS, to this one.
    env = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    make = Command(("make", "conformance", f"ARGS={' '.join(selection)}"), env)
    return make.plus("--old-file=harness") if selection else make


def measure(session: Session) -> str:
    selection = ["--task", TASK] if session.quick else []
    # This run also fills the cache of large inputs for the next.
    finished, peak = run_watched(CONFORM.plus("run", *selection))
    results = passes(finished.text)
    made = _make_conformance(selection).run()
    require_passes(made.text, results)

    cases = 1000 if session.quick else 50_000
    fuzz = ("fuzz", "--seed", 1, "--cases", cases)
    fuzzed = CONFORM.plus(*fuzz, *selection).run()
    require_passes(fuzzed.text, cases * len(PROGRAMS))
    summary = f"Fuzzed {cases} cases in "
    require(summary in fuzzed.text, f"the fuzzer stopped short:\n{fuzzed.text}")

    rows = [
        [
            f"`conform run`, {results:,} results: the harness's peak",
            f"under {megabytes(MEMORY_TARGET)}",
            judged(megabytes(peak), peak < MEMORY_TARGET),
        ],
        [
            "`make conformance`, all built",
            f"{SECONDS_TARGET} s",
            judged(duration(made.seconds), made.seconds <= SECONDS_TARGET),
        ],
        [f"`conform {' '.join(map(str, fuzz))}`", "", f"{number(cases / fuzzed.seconds)} cases/s"],
    ]
    return table(["Command", "Target", "Measured"], rows)

"""The everyday commands, on the real suite."""

import json
import os

from tools.measure.command import ROOT, Command, require
from tools.measure.driver import Session
from tools.measure.markdown import TIMES, duration, judged, megabytes, number, ratio, table
from tools.measure.suite import CONFORM, PROGRAMS, passes, require_passes

from .cases import TASK
from .memory import run_watched

MEMORY_TARGET = 200 * 10**6
SECONDS_TARGET = 30
SCHEDULE_TARGET = 1.1


def _make_conformance(selection: list[str]) -> Command:
    # A make that started this driver must not hand its flags, or its ARGS, to this one.
    env = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    make = Command(("make", "conformance", f"ARGS={' '.join(selection)}"), env)
    return make.plus("--old-file=harness") if selection else make


def _case_seconds_a_core() -> float:
    """What the last `make conformance` would take if its cases alone kept all cores busy."""
    record = json.loads((ROOT / "build/report/record.json").read_bytes())
    microseconds: int = sum(result["time_us"] for result in record["results"])
    return microseconds / 10**6 / len(os.sched_getaffinity(0))


def measure(session: Session) -> str:
    selection = ["--task", TASK] if session.quick else []
    # This run also fills the cache of large inputs for the next.
    finished, peak = run_watched(CONFORM.plus("run", *selection))
    results = passes(finished.text)
    made = _make_conformance(selection).run()
    require_passes(made.text, results)
    ideal = _case_seconds_a_core()

    cases = 1000 if session.quick else 50_000
    fuzz = ("fuzz", "--seed", 1, "--cases", cases)
    fuzzed = CONFORM.plus(*fuzz, *selection).run()
    require_passes(fuzzed.text, cases * len(PROGRAMS))
    summary = f"Fuzzed {cases} cases in "
    require(summary in fuzzed.text, f"the fuzzer stopped short:\n{fuzzed.text}")

    rows = [
        [
            f"`conform run`, {results:,} results: the harness's peak",
            f"< {megabytes(MEMORY_TARGET)}",
            judged(megabytes(peak), peak < MEMORY_TARGET),
        ],
        [
            "`make conformance`, all built",
            f"≤ {SECONDS_TARGET} s",
            judged(duration(made.seconds), made.seconds <= SECONDS_TARGET),
        ],
        [
            f"The same, against its case time divided by the cores, {duration(ideal)}",
            f"≤ {SCHEDULE_TARGET:g}{TIMES}",
            judged(ratio(made.seconds / ideal), made.seconds <= SCHEDULE_TARGET * ideal),
        ],
        [f"`conform {' '.join(map(str, fuzz))}`", "", f"{number(cases / fuzzed.seconds)} cases/s"],
    ]
    for what, target, measured in rows:
        session.target(what, target, measured)
    return table(["Command", "Target", "Measured"], rows)

"""How the harness's time and memory grow with the number of cases.

A result is one implementation's verdict on one case. Go's worker adds little to the harness's cost.
"""

from statistics import median

from tools.measure.command import Command
from tools.measure.driver import Session
from tools.measure.markdown import duration, judged, megabytes, table
from tools.measure.suite import CONFORM, PROGRAMS, passing_seconds, require_passes, write_vectors

from . import linear
from .cases import TASK, small_cases
from .memory import run_watched

FASTEST_PORT = "go"
MEMORY_TARGET = 10**9


def _watched(run: Command, results: int) -> tuple[float, int]:
    finished, peak = run_watched(run)
    require_passes(finished.text, results)
    return finished.seconds, peak


def _row(label: str, cases: int, results: int, seconds: float, peak: int) -> list[str]:
    return [label, f"{cases:,}", duration(seconds), duration(seconds / results), megabytes(peak)]


def measure(session: Session) -> str:
    sizes = (100, 1000, 10_000) if session.quick else (10**4, 10**5, 10**6)
    run = CONFORM.plus("run", "--vectors", session.scratch / "vectors")
    rows, times, peaks = [], [], []
    for size in sizes:
        write_vectors(session.scratch / "vectors", TASK, small_cases(size))
        alone = run.plus("--impl", FASTEST_PORT)
        _, peak = _watched(alone, size)
        seconds = median(passing_seconds(alone, size) for _ in range(session.runs))
        rows.append(_row(f"`--impl {FASTEST_PORT}`", size, size, seconds, peak))
        times.append(seconds)
        peaks.append(peak)

    results = sizes[-1] * len(PROGRAMS)
    seconds, peak = _watched(run.plus("--json", session.scratch / "record.json"), results)
    rows.append(_row("All implementations, `--json`", sizes[-1], results, seconds, peak))

    highest = max(peak, *peaks)
    growth = linear.judged_growth(sizes, times)
    memory = judged(megabytes(highest), highest < MEMORY_TARGET)
    at_most = f"{sizes[-1]:,} take {duration(times[-1])}"
    session.target("Growth with the cases, in Go", linear.TARGET, f"{growth} ({at_most})")
    session.target(f"The harness's peak for {results:,} results", "< 1 GB", memory)
    targets = [[linear.HEADING, growth], ["Peak memory under 1 GB", memory]]
    figures = table(["Run", "Cases", "Time", "Time a result", "Harness's peak"], rows)
    return f"{figures}\n\n{table(['Target', 'Worst'], targets)}"

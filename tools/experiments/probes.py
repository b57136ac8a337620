"""The two ways to measure a case in every language. Both check the answer."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tools.measure.driver import Session
from tools.measure.markdown import duration, megabytes
from tools.measure.serve import answered, serving
from tools.measure.suite import CONFORM, PROGRAMS, REFERENCE, Case, require_passes, write_vectors


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak: int
    """In bytes."""

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {megabytes(self.peak)}"


def worst_case(task: str, divisor: int) -> Case:
    """The costliest case whose sizes are the largest allowed, over the divisor."""
    stdin = REFERENCE.plus("experiment", "input", task, divisor).run().stdout
    # The linear method has the same answer at once, which makes it a second opinion too.
    return answered("linear-diff" if task == "rolling-diff" else task, [stdin])[0]


def fresh(session: Session, task: str, case: Case, runs: int) -> dict[str, Cost]:
    """The median time and the highest peak of a process that answers only this case.

    The harness measures both. It starts programs from a small process, whereas a child of this one
    would inherit a peak as large as this process.
    """
    with TemporaryDirectory(dir=session.scratch) as folder:
        vectors, record = Path(folder, "vectors"), Path(folder, "record.json")
        # The tag lifts the time limit, so that a slow case is reported rather than stopped.
        write_vectors(vectors, task, [case] * runs, tags=["slow"])
        options = ("--vectors", vectors, "--slow", "--fresh", "--jobs", 1, "--json", record)
        require_passes(CONFORM.plus("run", *options).run().text, runs * len(PROGRAMS))
        results = json.loads(record.read_bytes())["results"]
    return {
        name: Cost(
            median(result["time_us"] for result in results if result["impl"] == name) / 1e6,
            max(result["peak_memory_kib"] for result in results if result["impl"] == name) * 1024,
        )
        for name in PROGRAMS
    }


def served(session: Session, task: str, cases: Sequence[Case]) -> dict[str, list[float]]:
    """The seconds of each case in a warm worker. List the largest first, as it warms a JIT best."""
    shortest_sample = 0.002 if session.quick else 0.025
    seconds = {}
    for name, program in PROGRAMS.items():
        with serving(program) as worker:
            seconds[name] = [worker.seconds(task, case, shortest_sample) for case in cases]
    return seconds

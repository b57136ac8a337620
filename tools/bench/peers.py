"""The harness against one bare worker, and against the tools that start a process for each case.

A bare worker gets all the requests piped in, and its replies are checked after the clock stops.
oj is slow to start, and a short run would exaggerate that. So its target is judged against a
projection to the full number of cases, from its times on one case and on the short run.
"""

import shutil
from collections.abc import Callable
from dataclasses import astuple, dataclass
from importlib.metadata import version
from statistics import median

from tools.measure.driver import Session
from tools.measure.markdown import TIMES, judged, number, ratio, table
from tools.measure.suite import MANIFEST, PROGRAMS

from .cases import small_cases
from .contenders import JOBS, FileWorkload, Workload

SERVED_RUNS_A_ROUND = 5


@dataclass(frozen=True)
class Rates:
    """In cases a second."""

    conform: float
    bare_worker: float
    conform_at_length: float
    bare_worker_at_length: float
    fresh: float
    xargs: float
    oj: float
    oj_projected: float


def projected_rate(one_case: float, few_cases: float, few: int, many: int) -> float:
    """The rate on `many` cases of a tool that took these times on one case and on `few`."""
    each = (few_cases - one_case) / (few - 1)
    return many / (one_case + each * (many - 1))


def _round(
    name: str, most: Workload, many: Workload, few: FileWorkload, one: FileWorkload
) -> Rates:
    runs = range(SERVED_RUNS_A_ROUND)
    oj_one, oj_few = one.oj(name), few.oj(name)
    return Rates(
        conform=many.size / median(many.conform(name) for _ in runs),
        bare_worker=many.size / median(many.bare_worker(name) for _ in runs),
        conform_at_length=most.size / most.conform(name),
        bare_worker_at_length=most.size / most.bare_worker(name),
        fresh=few.size / few.conform(name, "--fresh"),
        xargs=few.size / few.xargs(name),
        oj=few.size / oj_few,
        # Noise must not make the projection worse for oj than what was measured.
        oj_projected=max(few.size / oj_few, projected_rate(oj_one, oj_few, few.size, many.size)),
    )


def measure(session: Session) -> str:
    most_size, many_size, few_size = (1000, 500, 10) if session.quick else (200_000, 5000, 80)
    cases = list(small_cases(most_size))
    most = Workload(session.scratch / "most", cases)
    many = Workload(session.scratch / "many", cases[:many_size])
    few = FileWorkload(session.scratch / "few", cases[:few_size])
    one = FileWorkload(session.scratch / "one", cases[:1])
    rates = {}
    for name in PROGRAMS:
        if name != MANIFEST["reference"]:
            # Untimed, so that no contender is the first to read its files from disk.
            one.conform(name)
            one.oj(name)
            taken = [astuple(_round(name, most, many, few, one)) for _ in range(session.runs)]
            rates[name] = Rates(*map(median, zip(*taken)))
    timer = "with" if shutil.which("time") else "without"
    note = f"oj is online-judge-tools {version('online-judge-tools')}, {timer} GNU time installed."
    shown = session.show(_rate_table(rates, most_size, many_size, few_size))
    return f"{shown}\n\n{_target_table(session, rates)}\n\n{note}"


def _rate_table(rates: dict[str, Rates], most: int, many: int, few: int) -> str:
    contenders = [
        ("`conform run`", many),
        ("One bare worker", many),
        ("`conform run`, a long run", most),
        ("One bare worker, a long run", most),
        ("`conform run --fresh`", few),
        (f"`xargs -P{JOBS}` with `cmp`", few),
        (f"`oj test -j {JOBS}`", few),
        (f"`oj test -j {JOBS}`, projected", many),
    ]
    figures = zip(*map(astuple, rates.values()))
    rows = [
        [label, f"{size:,}", *map(number, row)] for (label, size), row in zip(contenders, figures)
    ]
    return table(["Cases a second", "Cases", *rates], rows)


def _target_table(session: Session, rates: dict[str, Rates]) -> str:
    def row(label: str, target: float | None, of: Callable[[Rates], float]) -> list[str]:
        figures = [of(each) for each in rates.values()]
        if target is None:
            return [label, "", *map(ratio, figures)]
        cells = [judged(ratio(x), x >= target) for x in figures]
        session.target(label, f"≥ {target:,}{TIMES}", *map(" ".join, zip(rates, cells)))
        return [label, f"{target:,}{TIMES}", *cells]

    rows = [
        row("`conform run` to one bare worker", 0.6, lambda r: r.conform / r.bare_worker),
        row("The same, a long run", 0.9, lambda r: r.conform_at_length / r.bare_worker_at_length),
        row("`conform run` to oj", None, lambda r: r.conform / r.oj),
        row("`conform run` to oj, projected", 200, lambda r: r.conform / r.oj_projected),
        row("`conform run` to xargs", 75, lambda r: r.conform / r.xargs),
        row("`--fresh` to xargs", 1, lambda r: r.fresh / r.xargs),
    ]
    return table(["Ratio", "At least", *rates], rows)

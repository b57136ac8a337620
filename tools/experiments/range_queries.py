"""Varies n and Q one at a time, to tell O(n^2 + Q) from any cost that multiplies them."""

from tools.measure.driver import Session
from tools.measure.markdown import duration, ratio, table
from tools.measure.serve import answered
from tools.measure.suite import PROGRAMS, REFERENCE

from .probes import served

TASK = "range-queries"
SEED = 42
LARGEST_VALUE = 10**7


def _input(n: int, queries: int) -> bytes:
    row = f"row uniform {n} {-LARGEST_VALUE} {LARGEST_VALUE} {SEED}"
    recipe = f"v1 line {n}; {row}; line {queries}; queries {queries} {n} {SEED}"
    return REFERENCE.plus("generate", "recipe", TASK, recipe).run().stdout


def measure(session: Session) -> str:
    sizes, counts = (
        ((100, 200), (1, 1000, 10_000)) if session.quick else ((1000, 2000), (1, 10**5, 10**6))
    )
    grid = sorted(((n, queries) for n in sizes for queries in counts), reverse=True)
    # The grid is run twice and the first pass dropped: a JVM is slow until it has touched its heap.
    taken = served(session, TASK, 2 * answered(TASK, [_input(*point) for point in grid]))
    seconds = [dict(zip(grid, times[len(grid) :])) for times in taken.values()]
    times = [
        [f"{n:,}", f"{queries:,}", *(duration(each[n, queries]) for each in seconds)]
        for n, queries in sorted(grid)
    ]

    doubled = (ratio(each[sizes[1], 1] / each[sizes[0], 1]) for each in seconds)
    derived = [["Doubling n, at Q = 1", *doubled]]
    for n, queries in sorted(grid):
        if queries > 1:
            added = ((each[n, queries] - each[n, 1]) / (queries - 1) for each in seconds)
            derived.append(
                [f"One more query, at n = {n:,}, Q = {queries:,}", *map(duration, added)]
            )
    shown = session.show(table(["", *PROGRAMS], derived))
    return f"{table(['n', 'Q', *PROGRAMS], times, labels=0)}\n\n{shown}"

"""Plain recursion against the table, on the same seeded rows in each language."""

from collections.abc import Mapping, Sequence

from tools.measure.command import Command, require
from tools.measure.driver import Session
from tools.measure.markdown import duration, number, ratio, table

from .entry_points import entry_points
from .plot import draw
from .timing import Timing, crossover_size, model

SEED = 42
SIZES = (*range(1, 13), 15, 18, 20, 22)
QUICK_SIZES = (1, 2, 3, 5, 10, 15)


def _timings(program: Command, sizes: Sequence[int]) -> list[Timing]:
    lines = program.plus("crossover", SEED, *sizes).run().text.splitlines()
    timings = [Timing(int(n), float(a) / 1e9, float(b) / 1e9) for n, a, b in map(str.split, lines)]
    require([timing.n for timing in timings] == list(sizes), f"`{program}` left out a size")
    return timings


def _tables(timings: Mapping[str, Sequence[Timing]]) -> str:
    times, advantages = [], []
    for row in zip(*timings.values()):
        n = row[0].n
        times.append([str(n), *(f"{duration(t.recursion)} / {duration(t.table)}" for t in row)])
        advantages.append([str(n), number(model(n)), *(ratio(t.advantage) for t in row)])
    sizes = [str(crossover_size(each) or "none") for each in timings.values()]
    return "\n\n".join(
        [
            table(["", *timings], [["The table wins from n =", *sizes]]),
            "The time of one solve, by recursion / by the table:",
            table(["n", *timings], times, labels=0),
            "The table's advantage, which is the first time over the second:",
            table(["n", "2ⁿ / n²", *timings], advantages, labels=0),
        ]
    )


def measure(session: Session) -> str:
    sizes = QUICK_SIZES if session.quick else SIZES
    timings = {name: _timings(program, sizes) for name, program in entry_points().items()}
    draw(timings, session.images / "crossover.svg")
    image = "![Time and advantage against n, on log scales](images/crossover.svg)"
    return f"{image}\n\n{_tables(timings)}"

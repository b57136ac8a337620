"""Plain recursion against the table, on the same seeded rows in each language."""

from collections.abc import Mapping, Sequence

from tools.measure.command import Command, require
from tools.measure.driver import Session
from tools.measure.markdown import duration, table

from .entry_points import entry_points
from .plot import draw
from .timing import Timing, crossover_size

SEED = 42
SIZES = (*range(1, 13), 15, 18, 20, 22)
SHOWN_SIZES = (1, 5, 10, 15, 22)
QUICK_SIZES = (1, 2, 3, 5, 10, 15)


def _timings(program: Command, sizes: Sequence[int]) -> list[Timing]:
    lines = program.plus("crossover", SEED, *sizes).run().text.splitlines()
    timings = [Timing(int(n), float(a) / 1e9, float(b) / 1e9) for n, a, b in map(str.split, lines)]
    require([timing.n for timing in timings] == list(sizes), f"`{program}` left out a size")
    return timings


def _times(timings: Mapping[str, Sequence[Timing]], sizes: Sequence[int]) -> str:
    rows = [
        [f"n = {row[0].n}", *(f"{duration(t.recursion)} / {duration(t.table)}" for t in row)]
        for row in zip(*timings.values())
        if row[0].n in sizes
    ]
    firsts = [str(crossover_size(each) or "none") for each in timings.values()]
    return table(["Recursion / table", *timings], [*rows, ["The table wins from n =", *firsts]])


def measure(session: Session) -> str:
    sizes = QUICK_SIZES if session.quick else SIZES
    timings = {name: _timings(program, sizes) for name, program in entry_points().items()}
    draw(timings, session.images / "crossover.svg")
    session.show("![Time and advantage against n, on log scales](images/crossover.svg)")
    session.show(_times(timings, SHOWN_SIZES))
    return _times(timings, sizes)

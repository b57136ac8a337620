"""Rows too long for a table: the memory of rolling-diff, and its time against linear-diff."""

from tools.measure.driver import Session
from tools.measure.markdown import megabytes, number, ratio, table
from tools.measure.suite import PROGRAMS

from .complexity import size
from .probes import Cost, fresh, worst_case

TASK = "rolling-diff"
CELL_BYTES = 8

_largest: dict[str, Cost] = {}


def _divisor(session: Session) -> int:
    return 10 if session.quick else 1


def largest(session: Session) -> dict[str, Cost]:
    """The cost of the largest input. It takes so long that it is measured only once."""
    if not _largest:
        _largest.update(fresh(session, TASK, worst_case(TASK, _divisor(session)), runs=1))
    return _largest


def _table_bytes(n: int) -> int:
    return CELL_BYTES * n * n


def measure(session: Session) -> str:
    *shorter, longest = (worst_case(TASK, step * _divisor(session)) for step in (100, 10, 1))
    costs = [*(fresh(session, TASK, case, runs=1) for case in shorter), largest(session)]
    sizes = [size(TASK, case.stdin) for case in (*shorter, longest)]
    memory = [
        [f"n = {n:,}", *(megabytes(c.peak) for c in cost.values()), megabytes(_table_bytes(n))]
        for n, cost in zip(sizes, costs)
    ]
    added = [costs[-1][name].peak - costs[-2][name].peak for name in PROGRAMS]
    added.append(_table_bytes(sizes[-1]) - _table_bytes(sizes[-2]))
    coins = sizes[-1] - sizes[-2]
    memory.append(["Bytes a coin, in the last step", *(number(more / coins) for more in added)])

    rolling, linear = costs[-1], fresh(session, "linear-diff", longest, runs=3)
    race = [
        [f"`{TASK}`", *map(str, rolling.values())],
        ["`linear-diff`", *map(str, linear.values())],
        ["Speed-up", *(ratio(rolling[name].seconds / linear[name].seconds) for name in PROGRAMS)],
    ]
    session.show(table([f"Peak memory of `{TASK}`", *PROGRAMS, "A table would take"], memory))
    session.show(table([f"One row of {sizes[-1]:,} coins", *PROGRAMS], race))
    return "\n\n".join(session.shown)

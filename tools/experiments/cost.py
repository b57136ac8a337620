"""Each task's time and memory at its largest input, and its growth from a tenth of that."""

from tools.measure.driver import Session
from tools.measure.markdown import ratio, table
from tools.measure.suite import PROGRAMS, REFERENCE

from . import long_rows
from .complexity import predicted_growth, size
from .probes import Cost, fresh, served, worst_case

EXEMPT = ("rolling-diff", "crossover")
MEMORY_LIMIT = 512 * 10**6


def over_limit(task: str, language: str, cost: Cost) -> bool:
    seconds = 4 if language == "python" else 2
    return task not in EXEMPT and (cost.seconds >= seconds or cost.peak >= MEMORY_LIMIT)


def measure(session: Session) -> str:
    divisor, runs = (10, 1) if session.quick else (1, 3)
    rows, flagged = [], []
    for line in REFERENCE.plus("experiment", "costs").run().text.splitlines():
        task, time, space = line.split("\t")
        large, small = worst_case(task, divisor), worst_case(task, 10 * divisor)
        if task == long_rows.TASK:
            costs = long_rows.largest(session)
            tenth = served(session, task, [small])
            growth = [costs[name].seconds / tenth[name][0] for name in PROGRAMS]
        else:
            costs = fresh(session, task, large, runs)
            growth = [a / b for a, b in served(session, task, [large, small]).values()]

        over = [name for name, cost in costs.items() if over_limit(task, name, cost)]
        flagged += [f"`{task}` in {name}" for name in over]
        cells = [f"**{cost}**" if name in over else str(cost) for name, cost in costs.items()]
        n = size(task, large.stdin)
        predicted = " to ".join(map(ratio, predicted_growth(time, size(task, small.stdin), n)))
        cells = [f"{cell}, {ratio(factor)}" for cell, factor in zip(cells, growth)]
        rows.append([f"`{task}`", time, space, f"{n:,}", predicted, *cells])

    header = ["Task", "Time", "Space", "Size", "Predicted growth", *PROGRAMS]
    over_limits = f"Over the limits: {', '.join(flagged) or 'none'}."
    return session.show(f"{table(header, rows, labels=3)}\n\n{over_limits}")

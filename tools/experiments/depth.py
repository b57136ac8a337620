"""Memoized recursion against the stack, on rows that the table solves with ease."""

from collections import Counter
from collections.abc import Sequence

from tools.measure.command import MeasurementError, require
from tools.measure.driver import Session
from tools.measure.markdown import table

from .entry_points import entry_points

SMALL_STACK_KB = 256
SETUPS = (
    ("rust", "the main thread's", ()),
    ("rust", f"{SMALL_STACK_KB} KB", (SMALL_STACK_KB,)),
    ("go", "grows as needed", ()),
    ("java", "the default", ()),
    ("java", f"{SMALL_STACK_KB} KB", (SMALL_STACK_KB,)),
    ("python", "the default recursion limit", ()),
)


def parse(report: str) -> tuple[int, str]:
    """The table's answer, which there must be, and what became of the recursion."""
    match report.split():
        case ["bottom-up", "ok", lead, "top-down", "ok", same] if same == lead:
            return int(lead), "ok"
        case ["bottom-up", "ok", lead, "top-down", "failed", error]:
            return int(lead), f"`{error}`"
    raise MeasurementError(f"the table failed, or the recursion disagrees with it:\n{report}")


def _tally(outcomes: Sequence[str]) -> str:
    counts = Counter(outcomes).most_common()
    return "; ".join(f"{outcome}, {count} of {len(outcomes)}" for outcome, count in counts)


def measure(session: Session) -> str:
    sizes, runs = ((500, 2000), 1) if session.quick else ((5000, 8000), 3)
    rows = [[name, stack] for name, stack, _ in SETUPS]
    for n in sizes:
        leads: set[int] = set()
        for row, (name, _, arguments) in zip(rows, SETUPS):
            program = entry_points()[name].plus("depth", n, *arguments)
            taken = [parse(program.run().text) for _ in range(runs)]
            leads.update(lead for lead, _ in taken)
            row.append(_tally([outcome for _, outcome in taken]))
        require(len(leads) == 1, f"the languages disagree at n = {n}: {sorted(leads)}")
    header = ["Language", "Stack", *(f"Top-down, n = {n:,}" for n in sizes)]
    verdict = "Bottom-up succeeded in every run, with the same answer in every language."
    return session.show(f"{table(header, rows, labels=len(header))}\n\n{verdict}")

"""What counts as linear growth."""

from collections.abc import Sequence

from tools.measure.markdown import TIMES, judged, ratio

WITHIN = 1.5
HEADING = f"Growth, at most {WITHIN}"
TARGET = f"≤ {WITHIN}{TIMES}"


def growth(sizes: Sequence[int], seconds: Sequence[float]) -> float:
    """The most that a step to the next size multiplies the time for each item by."""
    each = [time / size for size, time in zip(sizes, seconds, strict=True)]
    return max(larger / smaller for smaller, larger in zip(each, each[1:]))


def judged_growth(sizes: Sequence[int], seconds: Sequence[float]) -> str:
    factor = growth(sizes, seconds)
    return judged(ratio(factor), factor <= WITHIN)

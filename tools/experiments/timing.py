"""What the crossover experiment measures, and what follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    """The mean seconds of one solve of n coins."""

    n: int
    recursion: float
    table: float

    @property
    def advantage(self) -> float:
        return self.recursion / self.table


def model(n: int) -> float:
    return float(2**n / n**2)


def crossover_size(timings: Sequence[Timing]) -> int | None:
    """The least n from which the table wins at every size measured."""
    least = None
    for timing in reversed(timings):
        if timing.advantage <= 1:
            break
        least = timing.n
    return least

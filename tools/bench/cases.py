"""Small seeded cases, on which the cost of a run is nearly all overhead."""

from collections.abc import Iterator
from random import Random

from tools.measure.serve import answered
from tools.measure.suite import Case

TASK = "predict-diff"
SEED = 42
LONGEST_ROW = 12
VALUES = range(-(10**7), 10**7 + 1)
BATCH = 50_000


def small_cases(count: int) -> Iterator[Case]:
    """A shorter run is the start of a longer one."""
    random = Random(SEED)

    def row() -> bytes:
        n = random.randint(1, LONGEST_ROW)
        return f"{n}\n{' '.join(map(str, random.choices(VALUES, k=n)))}\n".encode()

    for done in range(0, count, BATCH):
        yield from answered(TASK, [row() for _ in range(min(BATCH, count - done))])

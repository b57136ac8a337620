"""stone-game-3: a move takes the first 1, 2 or 3 stones.

State: D(i), the mover's lead from stone i on.
Recurrence: D(n) = 0, and D(i) = max over x of (a[i] + ... + a[i+x-1] - D(i+x)).
Cost: O(n), in one pass from the back.
"""

from gamedp.output import winner_line
from gamedp.reader import read_row


def solve(a: list[int]) -> int:
    """Alice's lead."""
    n = len(a)
    d = [0] * (n + 1)
    for i in reversed(range(n)):
        d[i] = max(sum(a[i : i + x]) - d[i + x] for x in (1, 2, 3) if i + x <= n)
    return d[0]


def run(data: bytes) -> str:
    return winner_line(solve(read_row(data, sizes=(1, 50_000), limits=(-1000, 1000))))

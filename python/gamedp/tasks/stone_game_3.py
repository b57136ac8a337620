"""stone-game-3: a move takes the first 1, 2 or 3 stones.

State: D(i), the mover's lead from stone i on.
Recurrence: D(n) = 0, and D(i) = max over x of (a[i] + ... + a[i+x-1] - D(i+x)).
Cost: O(n), in one pass from the back.
"""

from gamedp.reader import read_row
from gamedp.verdicts import winner_line


def solve(stones: list[int]) -> int:
    n = len(stones)
    leads = [0] * (n + 1)
    for i in reversed(range(n)):
        best = stones[i] - leads[i + 1]
        if i + 2 <= n:
            best = max(best, stones[i] + stones[i + 1] - leads[i + 2])
        if i + 3 <= n:
            best = max(best, stones[i] + stones[i + 1] + stones[i + 2] - leads[i + 3])
        leads[i] = best
    return leads[0]


def run(data: bytes) -> str:
    return winner_line(solve(read_row(data, sizes=(1, 50_000), limits=(-1000, 1000))))

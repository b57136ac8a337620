"""stone-game-k: a move takes the first 1 to K stones.

State: D(i), the mover's lead from stone i on. S(i) is the sum of those stones.
Recurrence: D(n) = 0, and D(i) = S(i) + max over i < j <= i + K of (-S(j) - D(j)). The bracket
does not depend on i, so the maximum is that of a sliding window.
Cost: O(n), as each j enters the window once and leaves it once.
"""

from gamedp.reader import Reader
from gamedp.verdicts import winner_line


def solve(stones: list[int], k: int) -> int:
    # window[front:] holds each (j, -S(j) - D(j)) that may yet be the maximum, the best first.
    window = [(len(stones), 0)]
    front = suffix = lead = 0
    for i in reversed(range(len(stones))):
        if window[front][0] > i + k:
            front += 1
        suffix += stones[i]
        lead = suffix + window[front][1]
        worth = -suffix - lead
        while len(window) > front and window[-1][1] <= worth:
            window.pop()
        window.append((i, worth))
    return lead


def run(data: bytes) -> str:
    reader = Reader(data)
    n = reader.integer("n", (1, 10**5))
    k = reader.integer("K", (1, n))
    stones = reader.row("a", n, (-1000, 1000))
    reader.finish()
    return winner_line(solve(stones, k))

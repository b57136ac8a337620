"""stone-game-k: a move takes the first 1 to K stones.

State: D(i), the mover's lead from stone i on.
Recurrence: D(n) = 0, and D(i) = max over i < j <= min(i + K, n) of (a[i] + ... + a[j-1] - D(j)).
Trying every j takes O(nK) time, which is too slow when K is near 10^5. With suffix(i) the sum from
stone i on, D(i) = suffix(i) + max of (-suffix(j) - D(j)). That term does not depend on i, so its
maximum is that of a sliding window.
Cost: O(n), as each j enters the window once and leaves it once.
"""

from collections import deque

from gamedp.output import winner_line
from gamedp.reader import Reader


def solve(a: list[int], k: int) -> int:
    """Alice's lead."""
    n = len(a)
    d = [0] * (n + 1)
    term = [0] * (n + 1)
    # The window holds each j that may still give the maximum. Along it both j and its term fall,
    # so the first j is the best one, and the next to go out of reach.
    window = deque([n])
    suffix = 0
    for i in reversed(range(n)):
        if window[0] > i + k:
            window.popleft()
        suffix += a[i]
        d[i] = suffix + term[window[0]]
        term[i] = -suffix - d[i]
        # i stays within reach longer than any j, so a j that is no better is never needed.
        while window and term[window[-1]] <= term[i]:
            window.pop()
        window.append(i)
    return d[0]


def run(data: bytes) -> str:
    reader = Reader(data)
    n = reader.integer("n", (1, 10**5))
    k = reader.integer("K", (1, n))
    stones = reader.row("a", n, (-1000, 1000))
    reader.finish()
    return winner_line(solve(stones, k))

"""coins-line-2: a move takes the first 1 or 2 coins, and a tie is not a win.

State: D(i), the mover's lead from coin i on.
Recurrence: D(n) = 0, and D(i) = max(a[i] - D(i+1), a[i] + a[i+1] - D(i+2)).
Cost: O(n), in one pass from the back.
"""

from gamedp.output import boolean_line
from gamedp.reader import read_row


def solve(a: list[int]) -> int:
    """The first player's lead."""
    n = len(a)
    d = [0] * (n + 1)
    for i in reversed(range(n)):
        d[i] = a[i] - d[i + 1]
        if i + 2 <= n:
            d[i] = max(d[i], a[i] + a[i + 1] - d[i + 2])
    return d[0]


def run(data: bytes) -> str:
    return boolean_line(solve(read_row(data, sizes=(0, 10**5), limits=(0, 10**7))) > 0)

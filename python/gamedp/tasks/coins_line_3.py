"""coins-line-3: whether the first player wins Ends outright, by a DP on their own total.

State: T(i, j), what the mover collects from coins i..j. Of one coin or two, that is the largest.
Recurrence: the mover gets a coin, plus the worse of the two rows that the other player can leave:
T(i, j) = max(a[i] + min(T(i+2, j), T(i+1, j-1)), a[j] + min(T(i+1, j-1), T(i, j-2))).
Cost: O(n^2) time and space.
"""

from gamedp.ends import NUMPY_FROM
from gamedp.output import boolean_line
from gamedp.reader import read_row


def plain_own_total(a: list[int]) -> int:
    n = len(a)
    t = [[0] * n for _ in range(n)]
    for length in range(1, n + 1):
        for i in range(n - length + 1):
            j = i + length - 1
            if length <= 2:
                t[i][j] = max(a[i], a[j])
            else:
                left = a[i] + min(t[i + 2][j], t[i + 1][j - 1])
                right = a[j] + min(t[i + 1][j - 1], t[i][j - 2])
                t[i][j] = max(left, right)
    return t[0][n - 1] if a else 0


def own_total(coins: list[int]) -> int:
    """What the first player collects. A long row is left to NumPy."""
    if len(coins) < NUMPY_FROM:
        return plain_own_total(coins)
    from gamedp import vectorized

    return vectorized.own_total(coins)


def solve(coins: list[int]) -> bool:
    return 2 * own_total(coins) > sum(coins)


def run(data: bytes) -> str:
    return boolean_line(solve(read_row(data, sizes=(0, 2000), limits=(0, 10**7))))

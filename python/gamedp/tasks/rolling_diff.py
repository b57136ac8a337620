"""rolling-diff: the lead in Ends, in linear space.

State: the coins i..j that remain. d[i] is D(i, j) at the length reached so far.
Recurrence: D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1)). Both terms are one coin shorter, so
they are in d[i+1] and d[i]. Going from left to right, nothing reads the old d[i] again.
Cost: O(n^2) time and O(n) space.
"""

from gamedp.ends import NUMPY_FROM
from gamedp.reader import read_row


def plain_lead(a: list[int]) -> int:
    n = len(a)
    d = a.copy()
    for length in range(2, n + 1):
        for i in range(n - length + 1):
            j = i + length - 1
            d[i] = max(a[i] - d[i + 1], a[j] - d[i])
    return d[0]


def solve(coins: list[int]) -> int:
    """The first player's lead. A long row is left to NumPy."""
    if len(coins) < NUMPY_FROM:
        return plain_lead(coins)
    from gamedp import vectorized

    return vectorized.rolling_lead(coins)


def run(data: bytes) -> str:
    return f"{solve(read_row(data, sizes=(1, 200_000), limits=(-(10**9), 10**9)))}\n"

"""rolling-diff: the lead in Ends, in linear space.

State: leads[i] is D(i, i + gap), one diagonal of the interval table.
Recurrence: leads[i] = max(a[i] - leads[i+1], a[i+gap] - leads[i]), in place, for each gap in turn.
Cost: O(n^2) time and O(n) space. No lead exceeds n * 10^9, so 64 bits hold it.
"""

from gamedp.ends import NUMPY_FROM
from gamedp.reader import read_row

STRIP = 32768
"""Cells updated at once: few enough to stay in the cache, enough to hide the cost of a call."""


def solve(coins: list[int]) -> int:
    n = len(coins)
    if n >= NUMPY_FROM:
        return _solve_with_numpy(coins)
    leads = coins.copy()
    for gap in range(1, n):
        for i in range(n - gap):
            left = coins[i] - leads[i + 1]
            right = coins[i + gap] - leads[i]
            leads[i] = left if left >= right else right
    return leads[0]


def _solve_with_numpy(coins: list[int]) -> int:
    """The same updates, a strip at a time: the intervals whose right ends lie in start..stop-1.

    From the strip before, an interval needs only D(i, start - 1), the last value put in leads[i].
    """
    from gamedp.arrays import np

    row = np.array(coins, dtype=np.int64)
    leads = row.copy()
    scratch = np.empty(STRIP, dtype=np.int64)
    for start in range(0, len(coins), STRIP):
        stop = min(start + STRIP, len(coins))
        for gap in range(1, stop):
            low, high = max(start - gap, 0), stop - gap
            cells = leads[low:high]
            left = np.subtract(row[low:high], leads[low + 1 : high + 1], out=scratch[: high - low])
            right = np.subtract(row[low + gap : stop], cells, out=cells)
            np.maximum(left, right, out=cells)
    return int(leads[0])


def run(data: bytes) -> str:
    return f"{solve(read_row(data, sizes=(1, 200_000), limits=(-(10**9), 10**9)))}\n"

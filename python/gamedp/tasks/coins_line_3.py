"""coins-line-3: whether the first player wins Ends outright, by a DP on their own total.

State: T(i, j), what the mover collects from coins i..j. No coins give 0, and one gives itself.
Recurrence: my coin, plus the worse of the two rows that the other player can leave me:
T(i, j) = max(a[i] + min(T(i+2, j), T(i+1, j-1)), a[j] + min(T(i+1, j-1), T(i, j-2))).
Cost: O(n^2). Only every other length comes up, since a round takes two coins.
"""

from gamedp.ends import NUMPY_FROM
from gamedp.reader import read_row
from gamedp.verdicts import boolean_line


def own_total(coins: list[int]) -> int:
    n = len(coins)
    if n >= NUMPY_FROM:
        return _own_total_with_numpy(coins)
    # totals[i] is T of the interval of the current length that starts at i.
    totals = coins if n % 2 else [0] * (n + 1)
    for length in range(n % 2 + 2, n + 1, 2):
        worse = [x if x < y else y for x, y in zip(totals, totals[1:])]
        totals = []
        for i in range(n - length + 1):
            left = coins[i] + worse[i + 1]
            right = coins[i + length - 1] + worse[i]
            totals.append(left if left >= right else right)
    return totals[0]


def _own_total_with_numpy(coins: list[int]) -> int:
    from gamedp.arrays import np

    n = len(coins)
    row = np.array(coins, dtype=np.int64)
    totals = row if n % 2 else np.zeros(n + 1, dtype=np.int64)
    for length in range(n % 2 + 2, n + 1, 2):
        worse = np.minimum(totals[:-1], totals[1:])
        totals = np.maximum(row[: n - length + 1] + worse[1:], row[length - 1 :] + worse[:-1])
    return int(totals[0])


def solve(coins: list[int]) -> bool:
    return 2 * own_total(coins) > sum(coins)


def run(data: bytes) -> str:
    return boolean_line(solve(read_row(data, sizes=(0, 2000), limits=(0, 10**7))))

"""The interval table of Ends, the game in which a move takes the coin at either end of a row.

State: the coins i..j that remain. D(i, j) is the lead that the player to move can force.
Recurrence: D(i, i) = a[i], and D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1)).
Cost: O(n^2) time and space.
"""

from collections.abc import Sequence

Table = Sequence[Sequence[int]]
"""A table `d` has D(i, j) in `d[i][j]`, for i <= j."""

UNFILLED = -(2**63)
"""What a cell of the plain table holds until it is filled. No lead is this low."""

NUMPY_FROM = 200
"""Rows this long go to NumPy, which is then several times faster than a plain loop.

Importing it costs more than one such row saves, but a process that serves many imports it once.
"""


def plain_table(a: list[int]) -> Table:
    """Fill the table from short intervals to long, so that the cells it reads are always ready."""
    n = len(a)
    d = [[UNFILLED] * n for _ in range(n)]
    for i in range(n):
        d[i][i] = a[i]
    for length in range(2, n + 1):
        for i in range(n - length + 1):
            j = i + length - 1
            d[i][j] = max(a[i] - d[i + 1][j], a[j] - d[i][j - 1])
    return d


def fill_table(coins: list[int]) -> Table:
    """The table of a row of any length. A long row is left to NumPy."""
    if len(coins) < NUMPY_FROM:
        return plain_table(coins)
    from gamedp import vectorized

    return vectorized.ends_table(coins)


def lead(coins: list[int]) -> int:
    """D of the whole row, which is 0 if the row is empty."""
    return fill_table(coins)[0][-1] if coins else 0


def takes_left(a: list[int], d: Table, i: int, j: int) -> bool:
    """Whether the best move on coins i..j is the left end. A tie and a last coin both go left."""
    return i == j or a[i] - d[i + 1][j] >= a[j] - d[i][j - 1]


def totals(coins: list[int], difference: int) -> tuple[int, int]:
    """The two totals that add up to the row's sum and lie `difference` apart."""
    first = (sum(coins) + difference) // 2
    return first, first - difference

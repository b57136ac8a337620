"""coins-line-1: a move takes 1 or 2 coins, and whoever takes the last one wins.

State: W(n), whether the mover wins with n coins left.
Recurrence: W(0) is false, W(1) is true, and W(n) = not W(n-1) or not W(n-2).
Cost: O(n).
"""

from gamedp.output import boolean_line
from gamedp.reader import read_number


def solve(coins: int) -> bool:
    wins = [False, True]
    for n in range(2, coins + 1):
        wins.append(not wins[n - 1] or not wins[n - 2])
    return wins[coins]


def run(data: bytes) -> str:
    return boolean_line(solve(read_number(data, "n", (0, 10**6))))

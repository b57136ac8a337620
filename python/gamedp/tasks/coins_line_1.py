"""coins-line-1: a move takes 1 or 2 coins, and whoever takes the last one wins.

State: W(n), whether the mover wins with n coins left.
Recurrence: W(0) is false, W(1) is true, and W(n) = not W(n-1) or not W(n-2).
Cost: O(n).
"""

from gamedp.reader import read_number
from gamedp.verdicts import boolean_line


def solve(coins: int) -> bool:
    wins, wins_with_one_more = False, True
    for _ in range(coins):
        wins, wins_with_one_more = wins_with_one_more, not wins_with_one_more or not wins
    return wins


def run(data: bytes) -> str:
    return boolean_line(solve(read_number(data, "n", (0, 10**6))))

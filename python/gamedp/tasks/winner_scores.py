"""winner-scores: who wins Ends, and with what totals.

State: an interval of the row. Recurrence: see `ends`. Cost: O(n^2).
"""

from gamedp.ends import lead, totals
from gamedp.reader import read_row


def solve(coins: list[int]) -> tuple[int, int, int]:
    """The winner (1, 2, or 0 on a tie) and both totals."""
    first, second = totals(coins, lead(coins))
    if first == second:
        return 0, first, second
    return 1 if first > second else 2, first, second


def run(data: bytes) -> str:
    winner, first, second = solve(read_row(data, sizes=(1, 1000), limits=(0, 10**7)))
    return f"{winner} {first} {second}\n"

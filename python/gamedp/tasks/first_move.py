"""first-move: the best opening in Ends, the left end on a tie.

State: an interval of the row. Recurrence: see `ends`. Cost: O(n^2).
"""

from gamedp.ends import fill_table, takes_left
from gamedp.reader import read_row


def solve(coins: list[int]) -> str:
    return "left" if takes_left(coins, fill_table(coins), 0, len(coins) - 1) else "right"


def run(data: bytes) -> str:
    return solve(read_row(data, sizes=(1, 1000), limits=(-(10**7), 10**7))) + "\n"

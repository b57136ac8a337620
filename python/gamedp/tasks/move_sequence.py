"""move-sequence: every move of a best game of Ends.

State: an interval of the row. Recurrence: see `ends`. The moves are read off its table, from the
whole row down to the last coin.
Cost: O(n^2).
"""

from gamedp.ends import fill_table, takes_left, totals
from gamedp.reader import read_row


def solve(coins: list[int]) -> tuple[str, int, int]:
    """The moves, as letters L and R, and both totals."""
    table = fill_table(coins)
    moves = []
    i, j = 0, len(coins) - 1
    while i <= j:
        if takes_left(coins, table, i, j):
            moves.append("L")
            i += 1
        else:
            moves.append("R")
            j -= 1
    return "".join(moves), *totals(coins, table[0][-1])


def run(data: bytes) -> str:
    moves, first, second = solve(read_row(data, sizes=(1, 2000), limits=(-(10**7), 10**7)))
    return f"{moves}\n{first} {second}\n"

"""max-collect: the first player's total in Ends, (S + D) / 2 for a row that sums to S.

State: an interval of the row. Recurrence: see `ends`. Cost: O(n^2).
"""

from gamedp.ends import lead, totals
from gamedp.reader import read_row


def solve(coins: list[int]) -> int:
    first, _ = totals(coins, lead(coins))
    return first


def run(data: bytes) -> str:
    return f"{solve(read_row(data, sizes=(1, 2000), limits=(0, 10**7)))}\n"

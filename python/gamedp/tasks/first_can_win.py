"""first-can-win: whether the first player wins Ends, where a tie counts as a win.

State: an interval of the row. Recurrence: see `ends`. Cost: O(n^2).
"""

from gamedp.ends import lead
from gamedp.output import boolean_line
from gamedp.reader import read_row


def solve(coins: list[int]) -> bool:
    return lead(coins) >= 0


def run(data: bytes) -> str:
    return boolean_line(solve(read_row(data, sizes=(1, 1000), limits=(0, 10**7))))

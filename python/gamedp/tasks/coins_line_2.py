"""coins-line-2: a move takes the first 1 or 2 coins, and a tie is not a win.

State: D(i), the mover's lead from coin i on.
Recurrence: D(i) = max(a[i] - D(i+1), a[i] + a[i+1] - D(i+2)). Past the end, coins and leads are 0,
so taking two with one coin left is the same as taking one.
Cost: O(n), in one pass from the back.
"""

from gamedp.reader import read_row
from gamedp.verdicts import boolean_line


def solve(coins: list[int]) -> int:
    lead = next_lead = next_coin = 0
    for coin in reversed(coins):
        lead, next_lead = max(coin - lead, coin + next_coin - next_lead), lead
        next_coin = coin
    return lead


def run(data: bytes) -> str:
    return boolean_line(solve(read_row(data, sizes=(0, 10**5), limits=(0, 10**7))) > 0)

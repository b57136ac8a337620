"""memo-vs-table: the lead in Ends, top-down and bottom-up.

State: an interval of the row. Recurrence: that of `ends`, once by memoized recursion and once by
the table. Cost: O(n^2) both ways, but the recursion also goes n calls deep.
"""

from gamedp.ends import lead
from gamedp.reader import read_row

MAX_TOP_DOWN = 200


def top_down(coins: list[int]) -> int:
    memo: list[dict[int, int]] = [{i: coin} for i, coin in enumerate(coins)]

    def lead_on(i: int, j: int) -> int:
        known = memo[i]
        if j not in known:
            known[j] = max(coins[i] - lead_on(i + 1, j), coins[j] - lead_on(i, j - 1))
        return known[j]

    return lead_on(0, len(coins) - 1)


def run(data: bytes) -> str:
    coins = read_row(data, sizes=(1, 5000), limits=(-(10**7), 10**7))
    memoized = top_down(coins) if len(coins) <= MAX_TOP_DOWN else "skipped"
    return f"top-down {memoized}\nbottom-up {lead(coins)}\n"

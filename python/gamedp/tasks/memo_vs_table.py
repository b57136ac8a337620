"""memo-vs-table: the lead in Ends, top-down and bottom-up.

State: an interval of the row. Recurrence: see `ends`. Memoized recursion evaluates it, and then
the table does.
Cost: O(n^2) both ways, but the recursion also goes n calls deep.
"""

from gamedp.ends import lead
from gamedp.reader import read_row
from gamedp.recursion import memoized_recursion

MAX_TOP_DOWN = 200


def run(data: bytes) -> str:
    coins = read_row(data, sizes=(1, 5000), limits=(-(10**7), 10**7))
    top_down = memoized_recursion(coins) if len(coins) <= MAX_TOP_DOWN else "skipped"
    return f"top-down {top_down}\nbottom-up {lead(coins)}\n"

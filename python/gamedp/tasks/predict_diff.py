"""predict-diff: the first player's lead in Ends.

State: an interval of the row. Recurrence: see `ends`. Cost: O(n^2).
"""

from gamedp.ends import lead
from gamedp.reader import read_row


def run(data: bytes) -> str:
    coins = read_row(data, sizes=(1, 1000), limits=(-(10**7), 10**7))
    return f"{lead(coins)}\n"

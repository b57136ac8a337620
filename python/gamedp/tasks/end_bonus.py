"""end-bonus: Ends, where the move that empties the row also earns a bonus B.

State: an interval, holding the pair (the mover's total, the other's total).
Recurrence: one coin gives (a[i] + B, 0). Taking a coin that leaves the pair (m, o) gives
(coin + o, m), and the mover picks the end with the larger total for themselves.
Cost: O(n^2) time and space.

The totals add up to S + B, so (S + D) / 2 would be wrong. Pairs work even when the sum depends on
play. Here it does not, as the parity of n decides who earns B.
"""

from gamedp.reader import Reader

AMOUNTS = (0, 10**4)


def take(coin: int, rest: tuple[int, int]) -> tuple[int, int]:
    """The totals of a player who takes a coin, after which the other moves first in `rest`."""
    theirs, mine = rest
    return coin + mine, theirs


def solve(a: list[int], bonus: int) -> tuple[int, int]:
    n = len(a)
    best = [[(0, 0)] * n for _ in range(n)]
    for i in range(n):
        best[i][i] = (a[i] + bonus, 0)
    for length in range(2, n + 1):
        for i in range(n - length + 1):
            j = i + length - 1
            left, right = take(a[i], best[i + 1][j]), take(a[j], best[i][j - 1])
            best[i][j] = left if left[0] >= right[0] else right
    return best[0][n - 1]


def run(data: bytes) -> str:
    reader = Reader(data)
    n = reader.integer("n", (1, 500))
    bonus = reader.integer("B", AMOUNTS)
    coins = reader.row("a", n, AMOUNTS)
    reader.finish()
    first, second = solve(coins, bonus)
    return f"{first} {second}\n"

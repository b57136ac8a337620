"""end-bonus: Ends, where the move that empties the row also earns a bonus B.

State: an interval, holding the pair (the mover's total, the other's total).
Recurrence: one coin gives (a[i] + B, 0). Taking a coin that leaves the pair (m, o) gives
(coin + o, m), and the mover picks the end with the larger first half.
Cost: O(n^2).

The totals add up to S + B, so (S + D) / 2 would be wrong. Pairs work even when the sum depends on
play. Here it does not, as the parity of n decides who earns B.
"""

from gamedp.reader import Reader

AMOUNTS = (0, 10**4)


def solve(coins: list[int], bonus: int) -> tuple[int, int]:
    pairs = [(coin + bonus, 0) for coin in coins]
    for gap in range(1, len(coins)):
        for i in range(len(coins) - gap):
            next_after_left, mine_after_left = pairs[i + 1]
            next_after_right, mine_after_right = pairs[i]
            left = coins[i] + mine_after_left
            right = coins[i + gap] + mine_after_right
            pairs[i] = (left, next_after_left) if left >= right else (right, next_after_right)
    return pairs[0]


def run(data: bytes) -> str:
    reader = Reader(data)
    n = reader.integer("n", (1, 500))
    bonus = reader.integer("B", AMOUNTS)
    coins = reader.row("a", n, AMOUNTS)
    reader.finish()
    first, second = solve(coins, bonus)
    return f"{first} {second}\n"

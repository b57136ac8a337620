"""divisor-game: a move subtracts a divisor of N that is less than N. A player with no move loses.

State: W(N), whether the player to move wins.
Recurrence: W(N) is true if W(N - x) is false for some divisor x < N. So W(1) is false.
Cost: O(N log N), the number of divisors of all the numbers up to N.
"""

from gamedp.divisors import divisors, least_prime_factors
from gamedp.output import boolean_line
from gamedp.reader import read_number

FORWARD_FROM = 10_000
"""From this N on, `forward_table` is used. `plain_table` is too slow for N = 10^6."""


def plain_table(limit: int) -> list[bool]:
    """W(n) for every n up to the limit."""
    factors = least_prime_factors(limit)
    wins = [False] * (limit + 1)
    for n in range(2, limit + 1):
        wins[n] = any(not wins[n - x] for x in divisors(n, factors) if x < n)
    return wins


def forward_table(limit: int) -> bytearray:
    """The same table, made without listing the divisors of any winning number.

    x divides m + x exactly when it divides m. So the numbers that can move to a losing m are the
    m + x for each divisor x of m, and they all win. A number that is never marked loses.
    """
    factors = least_prime_factors(limit)
    # A byte for each number keeps the table in the cache, and m + x is below twice the limit.
    wins = bytearray(2 * limit)
    for m in range(1, limit):
        if not wins[m]:
            for x in divisors(m, factors):
                wins[m + x] = True
    return wins[: limit + 1]


def solve(n: int) -> bool:
    if n < FORWARD_FROM:
        return plain_table(n)[n]
    return bool(forward_table(n)[n])


def run(data: bytes) -> str:
    return boolean_line(solve(read_number(data, "N", (1, 10**6))))

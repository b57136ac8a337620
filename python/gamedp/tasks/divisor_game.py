"""divisor-game: a move subtracts a divisor of N that is less than N, and no move loses.

State: wins[N], whether the player to move wins.
Recurrence: N wins if some move reaches a losing state. x divides m + x just when it divides m, so
each losing m, in rising order, marks m + x as a win for every divisor x of m.
Cost: O(N log N), the number of divisors up to N.
"""

from gamedp.reader import read_number
from gamedp.verdicts import boolean_line


def smallest_factors(limit: int) -> list[int]:
    """The least prime factor of each composite number up to the limit, and 0 for the others."""
    factors = [0] * (limit + 1)
    for factor in range(int(limit**0.5), 1, -1):
        if all(factor % smaller for smaller in range(2, factor)):
            factors[factor * factor :: factor] = [factor] * (limit // factor - factor + 1)
    return factors


def divisors(number: int, factors: list[int]) -> list[int]:
    """All divisors of a number, built up one prime factor at a time."""
    found = newest = [1]
    previous = 0
    while number > 1:
        prime = factors[number] or number
        number //= prime
        # A repeated prime gives new divisors only from those that it has just made.
        newest = [prime * divisor for divisor in (newest if prime == previous else found)]
        found += newest
        previous = prime
    return found


def solve(start: int) -> bool:
    factors = smallest_factors(start)
    wins = bytearray(2 * start)
    for state in range(1, start):
        if not wins[state]:
            for divisor in divisors(state, factors):
                wins[state + divisor] = True
    return bool(wins[start])


def run(data: bytes) -> str:
    return boolean_line(solve(read_number(data, "N", (1, 10**6))))

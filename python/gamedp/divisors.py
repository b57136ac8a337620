"""Lists divisors with the help of a sieve. Trial division is too slow for a million numbers."""

from math import isqrt


def least_prime_factors(limit: int) -> list[int]:
    """The least prime factor of each composite number up to the limit, and 0 for the others."""
    factors = [0] * (limit + 1)
    primes = [p for p in range(2, isqrt(limit) + 1) if all(p % q for q in range(2, isqrt(p) + 1))]
    # The smaller primes come later, so that they overwrite the larger.
    for prime in reversed(primes):
        multiples = range(prime * prime, limit + 1, prime)
        factors[multiples.start :: prime] = [prime] * len(multiples)
    return factors


def divisors(number: int, factors: list[int]) -> list[int]:
    """All the divisors of a number, 1 and itself included, built up one prime factor at a time.

    A new prime multiplies all the divisors found so far. A repeated prime multiplies only those
    that it has just added. For 12 = 2 * 2 * 3, the list [1] gains [2], then [4], then [3, 6, 12].
    """
    found = [1]
    added: list[int] = []
    previous = 0
    while number > 1:
        prime = factors[number] or number
        number //= prime
        added = [prime * divisor for divisor in (added if prime == previous else found)]
        found += added
        previous = prime
    return found

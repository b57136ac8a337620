"""Measurements whose results differ between languages, and so cannot be tasks.

crossover SEED N...   prints `N RECURSION_NS TABLE_NS` for each size, as means for one solve
depth N               solves a row of N coins bottom-up, then tries it top-down
"""

import sys
from collections.abc import Callable
from time import perf_counter_ns

from gamedp.ends import lead, plain_table
from gamedp.recursion import CallCounter, memoized_recursion, plain_recursion
from gamedp.tasks.crossover import seeded_row

USAGE = "error: usage: experiments crossover SEED N..., or experiments depth N"
SAMPLE_NS = 20_000_000
SAMPLES = 3
DEPTH_SEED = 42


def mean_ns(solve: Callable[[], int]) -> float:
    """The mean time of a solve. The search for a long enough sample is also the warm-up."""

    def sample(repeats: int) -> int:
        start = perf_counter_ns()
        for _ in range(repeats):
            solve()
        return perf_counter_ns() - start

    repeats = 1
    while sample(repeats) < SAMPLE_NS:
        repeats *= 2
    return sum(sample(repeats) for _ in range(SAMPLES)) / (SAMPLES * repeats)


def time_both_ways(coins: list[int]) -> tuple[float, float]:
    """The nanoseconds of one solve by plain recursion, and of one by the table."""
    last = len(coins) - 1
    counter = CallCounter()
    return (
        mean_ns(lambda: plain_recursion(coins, 0, last, counter)),
        mean_ns(lambda: plain_table(coins)[0][last]),
    )


def crossover(seed: int, sizes: list[int]) -> None:
    for n in sizes:
        recursion, table = time_both_ways(seeded_row(seed, n))
        print(f"{n} {recursion:.1f} {table:.1f}", flush=True)


def depth(n: int) -> None:
    coins = seeded_row(DEPTH_SEED, n)
    print(f"bottom-up ok {lead(coins)}", flush=True)
    try:
        print(f"top-down ok {memoized_recursion(coins)}")
    except RecursionError as error:
        print(f"top-down failed {type(error).__name__}")


def are_sizes(words: list[str]) -> bool:
    """Whether the words are one or more positive integers."""
    return bool(words) and all(word.isdecimal() and int(word) > 0 for word in words)


def main(arguments: list[str]) -> int:
    match arguments:
        case ["crossover", seed, *sizes] if seed.isdecimal() and are_sizes(sizes):
            crossover(int(seed), [int(n) for n in sizes])
        case ["depth", n] if are_sizes([n]):
            depth(int(n))
        case _:
            print(USAGE, file=sys.stderr)
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

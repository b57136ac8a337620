"""Measurements whose results differ between languages, and so cannot be tasks.

crossover SEED N...   prints `N RECURSION_NS TABLE_NS` for each size, as means for one solve
depth N               solves a row of N coins bottom-up, then tries it top-down
"""

import sys
from collections.abc import Callable
from time import perf_counter_ns

from gamedp.ends import lead
from gamedp.recursion import recurse
from gamedp.tasks.crossover import seeded_row
from gamedp.tasks.memo_vs_table import top_down

USAGE = "error: usage: experiments crossover SEED N..., or experiments depth N"
SAMPLE_NS = 20_000_000
SAMPLES = 5
DEPTH_SEED = 42


def mean_ns(solve: Callable[[list[int]], object], coins: list[int]) -> float:
    """The mean time of a solve. The search for a long enough sample is also the warm-up."""
    expected = solve(coins)

    def sample(repeats: int) -> int:
        start = perf_counter_ns()
        for _ in range(repeats):
            if solve(coins) != expected:
                raise RuntimeError("the answer changed between runs")
        return perf_counter_ns() - start

    repeats = 1
    while sample(repeats) < SAMPLE_NS:
        repeats *= 2
    return sum(sample(repeats) for _ in range(SAMPLES)) / (SAMPLES * repeats)


def crossover(seed: int, sizes: list[int]) -> None:
    for n in sizes:
        coins = seeded_row(seed, n)
        print(f"{n} {mean_ns(recurse, coins):.1f} {mean_ns(lead, coins):.1f}", flush=True)


def depth(n: int) -> None:
    coins = seeded_row(DEPTH_SEED, n)
    print(f"bottom-up ok {lead(coins)}", flush=True)
    try:
        print(f"top-down ok {top_down(coins)}")
    except RecursionError as error:
        print(f"top-down failed {type(error).__name__}")


def main(arguments: list[str]) -> int:
    match [int(word) if word.isdecimal() else word for word in arguments]:
        case ["crossover", int(seed), *sizes] if sizes and all(
            isinstance(n, int) and n > 0 for n in sizes
        ):
            crossover(seed, [int(n) for n in sizes])
        case ["depth", int(n)] if n > 0:
            depth(n)
        case _:
            print(USAGE, file=sys.stderr)
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""oracle-fuzz: checks the table of Ends against plain recursion, on seeded rows.

State: an interval of the row. Recurrence: see `ends`.
Cost: O(trials), as no row has more than 12 coins.
"""

from gamedp.ends import lead
from gamedp.errors import DisagreementError
from gamedp.pcg32 import SEEDS, Pcg32
from gamedp.reader import Reader
from gamedp.recursion import CallCounter, plain_recursion

STREAM = 10


def lead_by_recursion(coins: list[int]) -> int:
    return plain_recursion(coins, 0, len(coins) - 1, CallCounter()) if coins else 0


def solve(seed: int, trials: int) -> tuple[list[tuple[list[int], int]], int]:
    """Each trial's row with the table's D, and the number of trials in which both agree."""
    random = Pcg32(seed, STREAM)
    results = []
    for trial in range(trials):
        n = trial if trial < 2 else random.draw(0, 12)
        coins = [random.draw(-50, 50) for _ in range(n)]
        results.append((coins, lead(coins)))
    return results, sum(lead_by_recursion(coins) == difference for coins, difference in results)


def run(data: bytes) -> str:
    reader = Reader(data)
    seed = reader.integer("seed", SEEDS)
    trials = reader.integer("trials", (1, 10**4))
    reader.finish()
    results, agreed = solve(seed, trials)
    lines = [" ".join(map(str, (len(coins), *coins, difference))) for coins, difference in results]
    output = "\n".join(lines) + f"\nagree {agreed} of {trials}\n"
    if agreed < trials:
        raise DisagreementError(output)
    return output

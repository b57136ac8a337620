"""crossover: the work that plain recursion and the table each do on the same row of Ends.

State: an interval of the row. Recurrence: see `ends`.
Cost: O(2^n) calls against O(n^2) cells.
"""

from gamedp.ends import UNFILLED, plain_table
from gamedp.errors import InputError, describe_token
from gamedp.pcg32 import SEEDS, Pcg32
from gamedp.reader import Reader, parse_integer
from gamedp.recursion import CallCounter, plain_recursion

STREAM = 11
SIZES = (1, 22)


def seeded_row(seed: int, n: int) -> list[int]:
    random = Pcg32(seed, STREAM)
    return [random.draw(0, 1000) for _ in range(n)]


def solve(coins: list[int]) -> tuple[int, int, int]:
    """D, the calls that the recursion made, and the cells that the table filled."""
    counter = CallCounter()
    plain_recursion(coins, 0, len(coins) - 1, counter)
    d = plain_table(coins)
    cells = sum(cell != UNFILLED for row in d for cell in row)
    return d[0][-1], counter.calls, cells


def read_sizes(reader: Reader) -> list[int]:
    sizes: list[int] = []
    for index in range(reader.integer("m", SIZES)):
        field, token = f"size[{index}]", reader.token()
        size = parse_integer(field, token, SIZES)
        if sizes and size <= sizes[-1]:
            raise InputError(field, f"an integer above {sizes[-1]}", describe_token(token))
        sizes.append(size)
    return sizes


def run(data: bytes) -> str:
    reader = Reader(data)
    seed = reader.integer("seed", SEEDS)
    sizes = read_sizes(reader)
    reader.finish()
    lines = []
    for n in sizes:
        lead, calls, cells = solve(seeded_row(seed, n))
        lines.append(f"{n} {lead} {calls} {cells}\n")
    return "".join(lines)

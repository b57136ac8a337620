"""range-queries: the lead in Ends on many slices of one row.

State: an interval of the row. Recurrence: the table in `ends`, which holds the answer to every
possible query. Cost: O(n^2 + Q).
"""

from gamedp.ends import fill_table
from gamedp.reader import Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gamedp.ends import Table


def solve(table: "Table", queries: list[tuple[int, int]]) -> list[int]:
    return [table[j - i][i] for i, j in queries]


def run(data: bytes) -> str:
    reader = Reader(data)
    n = reader.integer("n", (1, 2000))
    table = fill_table(reader.row("a", n, (-(10**7), 10**7)))
    count = reader.integer("Q", (1, 10**6))
    # Answering a batch at a time keeps a million queries from being held as objects.
    pieces = [
        "%d\n" * len(queries) % tuple(solve(table, queries))
        for queries in reader.intervals(count, last=n - 1)
    ]
    reader.finish()
    return "".join(pieces)

"""range-queries: the lead in Ends on many slices of one row.

State: an interval of the row. Recurrence: see `ends`. Each query asks for one cell of its table.
Cost: O(n^2 + Q).
"""

from gamedp.ends import fill_table
from gamedp.reader import Reader


def run(data: bytes) -> str:
    reader = Reader(data)
    n = reader.integer("n", (1, 2000))
    d = fill_table(reader.row("a", n, (-(10**7), 10**7)))
    count = reader.integer("Q", (1, 10**6))
    # Answering a batch at a time keeps a million queries from being held as objects.
    pieces = []
    for queries in reader.intervals(count, last=n - 1):
        pieces.append("".join([f"{d[i][j]}\n" for i, j in queries]))
    reader.finish()
    return "".join(pieces)

"""NumPy forms of three O(n^2) loops, for rows on which the plain loops are too slow.

A plain loop fills a few million cells a second, and the longest rows have from two million cells
to twenty billion. Intervals of one length do not depend on each other, so NumPy can work out all
of them in one step. Each function names the plain one that it replaces, and is tested against it.

Importing NumPy takes over 100 ms, so this module is imported only when a long row arrives.
"""

import os
import site
import sys
from collections.abc import Sequence

# The program starts without `site`, which is what puts the venv's packages on the path.
if sys.flags.no_site:
    site.main()
# Nothing here does linear algebra, so NumPy need not start a thread for each core.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

STRIP_CELLS = 32768
"""How many cells `rolling_lead` updates in one step. This many fit in the processor's cache."""


def ends_table(coins: list[int]) -> list[Sequence[int]]:
    """`ends.plain_table`, filled a diagonal at a time.

    Writing along the diagonals of a large square misses the processor's cache at every cell. So
    each diagonal is stored as a row: `cells[n + j - i, i]` is D(i, j). Row i of the table is then
    a view of part of column i. The first n rows are never written. They stand for the j below i.
    """
    n = len(coins)
    a = np.array(coins, dtype=np.int64)
    cells = np.empty((2 * n, n), dtype=np.int64)
    diagonal = cells[n] = a
    for gap in range(1, n):
        diagonal = np.maximum(a[:-gap] - diagonal[1:], a[gap:] - diagonal[:-1])
        cells[n + gap, : n - gap] = diagonal
    # Indexing a memoryview, `.data`, gives Python's integers rather than NumPy's.
    return [cells[n - i : 2 * n - i, i].data for i in range(n)]


def own_total(coins: list[int]) -> int:
    """`coins_line_3.plain_own_total`, keeping only the latest diagonal of its table.

    A round takes two coins, so the first player meets only lengths with the parity of n.
    """
    n = len(coins)
    a = np.array(coins, dtype=np.int64)
    # totals[i] is T of the interval that starts at i. At first its length is 1 or 0.
    totals = a if n % 2 else np.zeros(n + 1, dtype=np.int64)
    for length in range(n % 2 + 2, n + 1, 2):
        worse = np.minimum(totals[:-1], totals[1:])
        totals = np.maximum(a[: n - length + 1] + worse[1:], a[length - 1 :] + worse[:-1])
    return int(totals[0])


def rolling_lead(coins: list[int]) -> int:
    """`rolling_diff.plain_lead`, in an order that suits the processor's cache.

    A whole diagonal of a very long row does not fit in the cache. So the intervals are split into
    strips by their right end j, and one strip is finished before the next begins. Only one value
    crosses between strips: the interval (i, start) needs D(i, start - 1), and that is the last
    value that the strip before wrote to d[i].
    """
    a = np.array(coins, dtype=np.int64)
    d = a.copy()
    scratch = np.empty(STRIP_CELLS, dtype=np.int64)
    for start in range(0, len(coins), STRIP_CELLS):
        stop = min(start + STRIP_CELLS, len(coins))
        for gap in range(1, stop):
            # These are the i for which j = i + gap lies in the strip.
            low, high = max(start - gap, 0), stop - gap
            cells = d[low:high]
            left = np.subtract(a[low:high], d[low + 1 : high + 1], out=scratch[: high - low])
            right = np.subtract(a[low + gap : stop], cells, out=cells)
            np.maximum(left, right, out=cells)
    return int(d[0])

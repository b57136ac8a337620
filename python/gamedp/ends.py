"""The interval table of Ends, the game in which a move takes the coin at either end of a row.

State: the coins i..j that remain. D(i, j) is the lead that the player to move can force.
Recurrence: D(i, i) = a[i], and D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1)).
Cost: O(n^2) time and space.

The table is stored by diagonals, `table[j - i][i] = D(i, j)`, so that each is made from the last.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Table = Sequence[Sequence[int]]

NUMPY_FROM = 1000
"""The row length at which an O(n^2) loop takes about as long as importing NumPy."""


def fill_table(coins: list[int]) -> "Table":
    """D of every interval of a row, filled from short intervals to long."""
    n = len(coins)
    if n >= NUMPY_FROM:
        return _fill_with_numpy(coins)
    shorter = coins
    table = [shorter]
    for gap in range(1, n):
        diagonal = []
        # On short rows, making a range costs more than counting, and calling max more than an if.
        i, j = 0, gap
        while j < n:
            left = coins[i] - shorter[i + 1]
            right = coins[j] - shorter[i]
            diagonal.append(left if left >= right else right)
            i += 1
            j += 1
        table.append(diagonal)
        shorter = diagonal
    return table


def _fill_with_numpy(coins: list[int]) -> "Table":
    from gamedp.arrays import np

    row = shorter = np.array(coins, dtype=np.int64)
    # A memoryview, `.data`, hands out Python's integers where an array would hand out NumPy's.
    table = [shorter.data]
    for gap in range(1, len(coins)):
        shorter = np.maximum(row[:-gap] - shorter[1:], row[gap:] - shorter[:-1])
        table.append(shorter.data)
    return table


def lead(coins: list[int]) -> int:
    """D of the whole row."""
    return fill_table(coins)[-1][0] if coins else 0


def takes_left(table: "Table", i: int, j: int) -> bool:
    """Whether the left coin is a best move on i..j, which it is on a tie and as the last coin."""
    return i == j or table[j - i][i] == table[0][i] - table[j - i - 1][i + 1]


def totals(coins: list[int], difference: int) -> tuple[int, int]:
    """The two totals that add up to the row's sum and lie `difference` apart."""
    first = (sum(coins) + difference) // 2
    return first, first - difference

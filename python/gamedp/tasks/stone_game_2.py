"""stone-game-2: a move takes the first x piles, 1 <= x <= 2M, and M becomes max(M, x).

State: T(i, M), the most that the mover can collect from pile i on. M never needs to exceed n.
Recurrence: T(n, M) = 0, and T(i, M) = suffix(i) - min over x of T(i+x, max(M, x)), where suffix(i)
is the sum from pile i on. The mover gets whatever the other player does not.
Cost: O(n^3) time and O(n^2) space.
"""

from gamedp.reader import read_row


def fill_table(piles: list[int]) -> list[list[int]]:
    n = len(piles)
    t = [[0] * (n + 1) for _ in range(n + 1)]
    for i in reversed(range(n)):
        suffix = sum(piles[i:])
        # Once a move has been made, M is at most the number of piles that have been taken.
        for m in range(1, max(1, i) + 1):
            takes = range(1, min(2 * m, n - i) + 1)
            t[i][m] = suffix - min(t[i + x][max(m, x)] for x in takes)
    return t


def solve(piles: list[int]) -> int:
    return fill_table(piles)[0][1]


def run(data: bytes) -> str:
    return f"{solve(read_row(data, sizes=(1, 100), limits=(1, 10**4), name='p'))}\n"

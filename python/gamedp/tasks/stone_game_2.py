"""stone-game-2: a move takes the first x piles, 1 <= x <= 2M, and M becomes max(M, x).

State: best[i][M], the most that the mover can collect from pile i on, with M at most n.
Recurrence: best[i][M] = suffix[i] - min over x of best[i+x][max(M, x)], since the mover gets
whatever the other player does not.
Cost: O(n^3) time and O(n^2) space.
"""

from gamedp.reader import read_row


def fill_table(piles: list[int]) -> list[list[int]]:
    n = len(piles)
    best = [[0] * (n + 1) for _ in range(n + 1)]
    suffix = 0
    for i in reversed(range(n)):
        suffix += piles[i]
        # Piles are positive, so a mover who may take them all does. The loop mends the other M.
        best[i] = [suffix] * (n + 1)
        for m in range(1, (n - i + 1) // 2):
            best[i][m] -= min([best[i + x][x if x > m else m] for x in range(1, 2 * m + 1)])
    return best


def solve(piles: list[int]) -> int:
    return fill_table(piles)[0][1]


def run(data: bytes) -> str:
    return f"{solve(read_row(data, sizes=(1, 100), limits=(1, 10**4), name='p'))}\n"

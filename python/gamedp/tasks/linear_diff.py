"""linear-diff: the lead in Ends, by Idziaszek's reduction.

State: a stack of coins with no peak in it.
Rule: neighbours x <= m >= y play like the one coin x - m + y, since whoever takes x or y gives up
m and gets the other. What is left is a valley, where the larger end is always the best move.
Cost: O(n).
"""

from gamedp.reader import read_row


def merge_peaks(coins: list[int]) -> list[int]:
    """A row with the same lead, which falls and then rises."""
    stack: list[int] = []
    for coin in coins:
        while len(stack) >= 2 and stack[-2] <= stack[-1] >= coin:
            peak = stack.pop()
            coin += stack.pop() - peak
        stack.append(coin)
    return stack


def solve(coins: list[int]) -> int:
    valley = merge_peaks(coins)
    taken = []
    i, j = 0, len(valley) - 1
    while i <= j:
        if valley[i] >= valley[j]:
            taken.append(valley[i])
            i += 1
        else:
            taken.append(valley[j])
            j -= 1
    return sum(taken[::2]) - sum(taken[1::2])


def run(data: bytes) -> str:
    return f"{solve(read_row(data, sizes=(1, 10**6), limits=(-(10**9), 10**9)))}\n"

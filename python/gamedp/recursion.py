"""Ends by plain recursion, which solves an interval again for every way of reaching it: O(2^n)."""


def recurse(coins: list[int]) -> tuple[int, int]:
    """D of the whole row, and the number of calls that it took."""
    calls = 0

    def lead(i: int, j: int) -> int:
        nonlocal calls
        calls += 1
        if i == j:
            return coins[i]
        left = coins[i] - lead(i + 1, j)
        right = coins[j] - lead(i, j - 1)
        return left if left >= right else right

    difference = lead(0, len(coins) - 1) if coins else 0
    return difference, calls

"""Ends from the top down, by plain recursion and by memoized recursion."""

from functools import cache


class CallCounter:
    def __init__(self) -> None:
        self.calls = 0


def plain_recursion(a: list[int], i: int, j: int, counter: CallCounter) -> int:
    """D(i, j) from the recurrence alone, for i <= j.

    It solves an interval again each time it reaches it, so it takes O(2^n) time.
    """
    counter.calls += 1
    if i == j:
        return a[i]
    left = a[i] - plain_recursion(a, i + 1, j, counter)
    right = a[j] - plain_recursion(a, i, j - 1, counter)
    # This is max(left, right). The largest cases cannot afford four million calls of `max`.
    return left if left >= right else right


def memoized_recursion(a: list[int]) -> int:
    """D of the whole row. It solves each interval once, as the table does, but n calls deep."""

    @cache
    def d(i: int, j: int) -> int:
        if i == j:
            return a[i]
        return max(a[i] - d(i + 1, j), a[j] - d(i, j - 1))

    return d(0, len(a) - 1)

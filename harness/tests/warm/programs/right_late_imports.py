"""Imports slow standard modules after it has started."""

import sys


def solve() -> None:
    from collections import Counter
    from fractions import Fraction

    counts = Counter(sys.stdin.read().split()[1:])
    print(sum(Fraction(word) * count for word, count in counts.items()))


solve()

"""Prints a stray line when the interpreter closes a generator."""

import sys
from collections.abc import Iterator


def totals() -> Iterator[int]:
    try:
        yield sum(map(int, sys.stdin.read().split()[1:]))
    finally:
        print("bye")


unfinished = totals()
print(next(unfinished))

"""Needs one frame more than its recursion limit allows."""

import sys


def descend(depth: int) -> int:
    return descend(depth - 1) if depth else sum(map(int, sys.stdin.read().split()[1:]))


sys.setrecursionlimit(5000)
print(descend(4999))

"""Adds to state in its own globals and in a standard module."""

import math
import sys

totals = vars(math).setdefault("totals", [])
totals.append(sum(map(int, sys.stdin.read().split()[1:])))
print(sum(totals))

"""Prints a stray line from an exit handler."""

import atexit
import sys

atexit.register(print, "bye")
print(sum(map(int, sys.stdin.read().split()[1:])))

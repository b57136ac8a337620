"""Prints the answer and never ends."""

import sys

print(sum(map(int, sys.stdin.read().split()[1:])), flush=True)
while True:
    pass

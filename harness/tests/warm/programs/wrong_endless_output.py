"""Prints the answer without end."""

import sys

line = f"{sum(map(int, sys.stdin.read().split()[1:]))}\n"
while True:
    print(line * 10000)

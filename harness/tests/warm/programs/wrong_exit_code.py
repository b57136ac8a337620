"""Prints the answer and exits with a message, which means code 1."""

import sys

print(sum(map(int, sys.stdin.read().split()[1:])))
sys.exit("done")

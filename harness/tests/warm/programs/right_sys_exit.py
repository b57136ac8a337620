"""Leaves through SystemExit, with its answer still in the buffer."""

import sys

print(sum(map(int, sys.stdin.read().split()[1:])))
sys.exit()
print("unreachable")

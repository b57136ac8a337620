"""Holds 512 MiB for a moment, which is over the limit that the test sets."""

import sys

ballast = b"x" * (512 << 20)
print(sum(map(int, sys.stdin.read().split()[1:])))

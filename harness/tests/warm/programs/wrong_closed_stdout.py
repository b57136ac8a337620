"""Closes descriptor 1 under a writer that still holds the answer."""

import os
import sys

sys.stdout = os.fdopen(1, "w", closefd=False)
print(sum(map(int, sys.stdin.read().split()[1:])))
os.close(1)

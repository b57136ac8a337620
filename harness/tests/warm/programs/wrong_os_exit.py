"""Loses its answer, because os._exit flushes nothing."""

import os
import sys

out = os.fdopen(1, "w")
print(sum(map(int, sys.stdin.read().split()[1:])), file=out)
os._exit(0)

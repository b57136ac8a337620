"""Leaves a stray line in a writer that the interpreter flushes."""

import os
import sys

print(sum(map(int, sys.stdin.read().split()[1:])))
debug = os.fdopen(os.dup(1), "w")
debug.write("debug\n")

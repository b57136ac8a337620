"""Leaves through os._exit, which drops what was not flushed."""

import os
import sys

print(sum(map(int, sys.stdin.read().split()[1:])), flush=True)
lost = os.fdopen(1, "w")
lost.write("never flushed")
os._exit(0)

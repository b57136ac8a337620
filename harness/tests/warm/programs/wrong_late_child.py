"""Leaves the printing to a process that is killed when this one ends."""

import os
import sys

total = sum(map(int, sys.stdin.read().split()[1:]))
os.system(f"(sleep 0.2; echo {total}) &")

"""Loads a codec, and leaves its answer in a writer that only the shutdown flushes."""

import sys

words = sys.stdin.read().encode("utf-16").decode("utf-16").split()
sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
print(sum(map(int, words[1:])))

"""Prints from an exit handler."""

import atexit
import sys

atexit.register(print, sum(map(int, sys.stdin.read().split()[1:])))

"""Reads stdin when right_own_module.py imports it."""

import sys

NUMBERS = [int(word) for word in sys.stdin.read().split()[1:]]

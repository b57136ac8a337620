"""Adds with NumPy."""

import sys

import numpy

print(numpy.array(sys.stdin.read().split()[1:], dtype=numpy.int64).sum())

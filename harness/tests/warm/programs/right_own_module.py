"""Imports a module of its own that reads stdin."""

import numbers_read

print(sum(numbers_read.NUMBERS))

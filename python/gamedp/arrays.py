"""NumPy, with one thread. Importing this takes about 130 ms, so only large inputs do."""

import os
import site
import sys

# The program starts without `site`, which is what puts the venv's packages on the path.
if sys.flags.no_site:
    site.main()
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

__all__ = ["np"]

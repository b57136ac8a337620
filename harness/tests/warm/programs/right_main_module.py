"""Checks what a script may assume about itself."""

import os
import sys

assert __name__ == "__main__"
assert vars(sys.modules["__main__"]) is globals()
assert os.path.samefile(sys.argv[0], __file__)
assert os.path.samefile(sys.path[0], os.path.dirname(__file__))
assert [name for name in dir() if not name.startswith("__")] == ["os", "sys"]
assert not any(name.startswith("warm") for name in sys.modules)
print(sum(map(int, sys.stdin.read().split()[1:])))

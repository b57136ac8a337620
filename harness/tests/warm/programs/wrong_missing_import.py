"""Uses a submodule that only a function it never calls imports."""

import json
import sys


def unused() -> None:
    import json.tool  # noqa: F401


assert json.tool
print(sum(map(int, sys.stdin.read().split()[1:])))

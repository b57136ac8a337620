"""Run-length encodes each line of stdin."""

import sys
from itertools import groupby


def encode(line: bytes) -> bytes:
    return b"".join(b"%d%c" % (len(list(run)), byte) for byte, run in groupby(line))


def solve(stdin: bytes) -> bytes:
    """Returns the output, or raises ValueError to reject the input."""
    if stdin.translate(None, b"abcdefghijklmnopqrstuvwxyz\n"):
        raise ValueError("expected only the letters a to z")
    return b"".join(encode(line) + b"\n" for line in stdin.splitlines())


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(solve(sys.stdin.buffer.read()))
    except ValueError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)

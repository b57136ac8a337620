"""A serve loop written for one task. The adapter's rate is measured against it."""

import os
import sys
from itertools import groupby


def solve(data: bytes) -> bytes:
    if data.translate(None, b"abcdefghijklmnopqrstuvwxyz\n"):
        raise ValueError("expected only the letters a to z")
    output = bytearray()
    for line in data.splitlines():
        for letter, run in groupby(line):
            output += b"%d%c" % (len(list(run)), letter)
        output += b"\n"
    return bytes(output)


def serve() -> None:
    stdout = sys.stdout.buffer
    replies, data = [b"conform 1\n"], b""
    while True:
        stdout.write(b"".join(replies))
        stdout.flush()
        chunk = os.read(0, 1 << 16)
        if not chunk:
            return
        replies, data, start = [], data + chunk, 0
        while body := data.find(b"\n", start) + 1:
            end = body + int(data[data.index(b" ", start) : body])
            if end > len(data):
                break
            try:
                output = solve(data[body:end])
                replies.append(b"0 %d 0\n%b" % (len(output), output))
            except ValueError as error:
                message = f"error: {error}\n".encode()
                replies.append(b"2 0 %d\n%b" % (len(message), message))
            start = end
        data = data[start:]


if __name__ == "__main__":
    if sys.argv[-1] == "--serve":
        serve()
    else:
        sys.stdout.buffer.write(solve(sys.stdin.buffer.read()))

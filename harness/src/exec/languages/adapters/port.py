"""A program for conform. Run it as `python3 port.py [TASK]`, with one input on stdin."""

import io
import os
import sys
import traceback
from itertools import groupby
from time import monotonic
from typing import Any, BinaryIO

# Keep this first, so that what your code prints while it loads goes to stderr too.
if __name__ == "__main__":
    sys.stdout = sys.stderr


def solve(task: str, data: bytes) -> bytes | str:
    """Returns the output for one input, or raises RejectionError to reject the input.

    Call text(data) to read the input as UTF-8. A str that you return is written as UTF-8. One
    process may answer many inputs, so keep no state between calls.

    This example run-length encodes each line, whatever the task.
    """
    if data.translate(None, b"abcdefghijklmnopqrstuvwxyz\n"):
        raise RejectionError("expected only the letters a to z")
    output = bytearray()
    for line in data.splitlines():
        for letter, run in groupby(line):
            output += b"%d%c" % (len(list(run)), letter)
        output += b"\n"
    return bytes(output)


# ---- The conform adapter starts here. Nothing below this line needs editing. ----
#
# It calls solve once, or for each request under --serve. An exception is a crash: exit code 1, with
# the trace. Whatever else is printed goes to stderr, even from C code or a child process.


class RejectionError(Exception):
    """Rejects the input: exit code 2, with "error: MESSAGE" on stderr."""


def text(data: bytes) -> str:
    """Decodes the input, and rejects it if it is not UTF-8."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise RejectionError("the input is not UTF-8") from None


def _answer(task: str, data: bytes) -> tuple[int, bytes, bytes]:
    """Returns the exit code, stdout and stderr for one input."""
    try:
        output = solve(task, data)
        if isinstance(output, str):
            output = output.encode()
        elif not isinstance(output, (bytes, bytearray)):
            raise TypeError(f"solve must return bytes or str, not {type(output).__name__}")
        return 0, output, b""
    except RejectionError as error:
        code, message = 2, f"error: {error}\n"
    except (Exception, SystemExit):
        code, message = 1, traceback.format_exc()
    return code, b"", message.encode(errors="backslashreplace")


def _serve(replies: BinaryIO) -> None:
    class FlushingStdin(io.FileIO):
        """Sends the buffered replies before each read, since a read may wait."""

        def readinto(self, buffer: Any, /) -> int | None:
            replies.flush()
            return super().readinto(buffer)

    # The requests move to another descriptor, so that solve and its children find stdin empty.
    requests = io.BufferedReader(FlushingStdin(os.dup(0)), 1 << 16)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    replies.write(b"conform 1\n")
    flush_at = 0.0
    while header := requests.readline():
        task, length = header.split(b" ")
        size = int(length)
        data = requests.read(size)
        if len(data) != size:
            raise EOFError("the input ended inside a request")
        code, stdout, stderr = _answer(task.decode(), data)
        replies.write(b"%d %d %d\n%b%b" % (code, len(stdout), len(stderr), stdout, stderr))
        # Slow cases must not hold back the replies before them.
        if monotonic() > flush_at:
            replies.flush()
            flush_at = monotonic() + 0.05


def _main() -> int:
    task = sys.argv[-1] if len(sys.argv) > 1 else ""
    # Keep the real stdout for answers, and point descriptor 1 at stderr.
    with open(os.dup(1), "wb", 1 << 16) as real_stdout:
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        if task == "--serve":
            _serve(real_stdout)
            return 0
        code, stdout, stderr = _answer(task, sys.stdin.buffer.read())
        real_stdout.write(stdout)
        sys.stderr.flush()
        sys.stderr.buffer.write(stderr)
        return code


if __name__ == "__main__":
    sys.exit(_main())

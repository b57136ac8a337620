"""Answers many requests from one process.

greeting: conform 1 LF
request:  TASK SPACE stdin-length LF, then the stdin bytes
reply:    EXIT SPACE stdout-length SPACE stderr-length LF, then the stdout and stderr bytes
"""

import io

from gamedp.errors import InputError, describe_token
from gamedp.registry import MAX_INPUT_BYTES, run_task

BUFFER_BYTES = 1 << 16
MAX_HEADER_BYTES = 4096


class FlushingInput(io.RawIOBase):
    """Raw input that flushes the replies before each read, as any read could block."""

    def __init__(self, source: io.RawIOBase, replies: io.BufferedIOBase) -> None:
        self._source = source
        self._replies = replies

    def readable(self) -> bool:
        return True

    # The base class takes any writable buffer, a type that Python 3.11 has no name for.
    def readinto(self, buffer: memoryview) -> int | None:  # type: ignore[override]
        self._replies.flush()
        return self._source.readinto(buffer)


def discard(requests: io.BufferedIOBase, length: int) -> int:
    """Skip up to `length` bytes without holding them, and say how many there were."""
    skipped = 0
    while piece := requests.read(min(length - skipped, BUFFER_BYTES)):
        skipped += len(piece)
    return skipped


def serve(source: io.RawIOBase, replies: io.BufferedIOBase) -> None:
    """Reply until the input ends. A broken request raises InputError."""
    requests = io.BufferedReader(FlushingInput(source, replies), BUFFER_BYTES)
    replies.write(b"conform 1\n")
    while header := requests.readline(MAX_HEADER_BYTES):
        name, _, rest = header.partition(b" ")
        digits = rest[:-1]
        if not digits.isdigit() or not rest.endswith(b"\n"):
            raise InputError("request", "a line of TASK LENGTH", describe_token(header))
        length = int(digits)
        if length <= MAX_INPUT_BYTES:
            data = requests.read(length)
            received = len(data)
        else:
            data = None
            received = discard(requests, length)
        if received < length:
            raise InputError("request", f"{length} bytes", str(received))
        code, output, error = run_task(name, data)
        replies.write(f"{code} {len(output)} {len(error)}\n{output}{error}".encode())

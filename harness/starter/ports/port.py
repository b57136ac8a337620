from itertools import groupby

import conform


def solve(task: str, data: bytes) -> bytes | str:
    """Returns the output for one input, or raises conform.RejectionError to reject the input.

    Call conform.text(data) to read the input as UTF-8. A str that you return is written as UTF-8.
    One process may answer many inputs, so keep no state between calls.

    This example run-length encodes each line, whatever the task.
    """
    if data.translate(None, b"abcdefghijklmnopqrstuvwxyz\n"):
        raise conform.RejectionError("expected only the letters a to z")
    output = bytearray()
    for line in data.splitlines():
        for letter, run in groupby(line):
            output += b"%d%c" % (len(list(run)), letter)
        output += b"\n"
    return bytes(output)

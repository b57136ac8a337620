"""Decodes one MessagePack value, and encodes it again."""

import umsgpack

# The library lets the last two through, for a distant timestamp and for deep nesting.
REJECTIONS = (umsgpack.UnpackException, umsgpack.PackException, OverflowError, RecursionError)


def solve(data: bytes) -> bytes:
    return bytes(umsgpack.packb(umsgpack.unpackb(data)))

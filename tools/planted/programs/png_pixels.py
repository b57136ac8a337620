"""Decodes the chunks of a PNG image, and prints its properties and its pixels.

Few mutations would survive a checksum or compression, so the input has neither. Each chunk is a
length, a type and the data. The signature and the closing chunk are left out too.
"""

import warnings
import zlib
from collections.abc import Iterator

import png

# On a malformed image, the library lets many of Python's own errors through.
REJECTIONS = (Exception,)
MAX_BYTES = 1024
MAX_SIDE = 32
SIGNATURE = b"\x89PNG\r\n\x1a\n"

# The library warns of chunks that are out of order.
warnings.simplefilter("ignore")


def chunks_of(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    while data:
        end = 8 + int.from_bytes(data[:4])
        if end > len(data):
            raise ValueError("a chunk is cut short")
        yield data[4:8], data[8:end]
        data = data[end:]
    yield b"IEND", b""


def file_of(data: bytes) -> bytes:
    """The PNG file that has these chunks."""
    file = SIGNATURE
    stream = zlib.compressobj()
    for kind, body in chunks_of(data):
        if kind == b"IHDR" and max(int.from_bytes(body[:4]), int.from_bytes(body[4:8])) > MAX_SIDE:
            raise ValueError("the image is too large")
        stored = body
        if kind == b"IDAT":
            stored = stream.compress(body) + stream.flush(zlib.Z_SYNC_FLUSH)
        file += len(stored).to_bytes(4) + kind + stored + zlib.crc32(kind + stored).to_bytes(4)
    return file


def solve(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ValueError("the input is too long")
    _, _, rows, properties = png.Reader(bytes=file_of(data)).asDirect()
    lines = [f"{name}: {value}" for name, value in sorted(properties.items())]
    lines += [" ".join(map(str, row)) for row in rows]
    return "\n".join(lines) + "\n"

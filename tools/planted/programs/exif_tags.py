"""Prints the tags and the thumbnail of an Exif block. The input starts at its TIFF header."""

import struct

import piexif
from piexif._load import _ExifReader

# The library lets the last two through, for a cut block and for an offset that is no integer.
REJECTIONS = (ValueError, struct.error, TypeError)
MAX_BYTES = 512
MAX_COUNT = 64

_convert_value = _ExifReader.convert_value


def bounded_value(reader: object, entry: tuple[int, int, bytes, int]) -> object:
    """The library takes a byte of memory for each value that an entry claims to have."""
    _, count, _, _ = entry
    if count > MAX_COUNT:
        raise ValueError("a tag has too many values")
    return _convert_value(reader, entry)


_ExifReader.convert_value = bounded_value


def solve(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ValueError("the block is too long")
    # Without this prefix, the library may take the input for the name of a file.
    directories = piexif.load(b"Exif\0\0" + data, key_is_name=True)
    lines = [f"thumbnail: {directories.pop('thumbnail')!r}"]
    for directory, tags in directories.items():
        lines += [f"{directory} {name}: {value!r}" for name, value in tags.items()]
    return "\n".join(lines) + "\n"

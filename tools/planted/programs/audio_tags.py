"""Reads the ID3 tag at the start of an MP3 file, and prints its fields."""

from io import BytesIO

from tinytag import TinyTag, TinyTagException

REJECTIONS = (ValueError, TinyTagException)
MAX_BYTES = 2048


def solve(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ValueError("the file is too large")
    # The library would hand any other file to the reader of another format.
    if not data.startswith(b"ID3"):
        raise ValueError("expected an ID3 tag")
    fields = TinyTag.get(file_obj=BytesIO(data), duration=False).as_dict()
    del fields["filesize"]
    return "".join(f"{name!a}: {fields[name]!a}\n" for name in sorted(fields))

"""Reads a gettext catalog in the PO format, writes it out again, and counts its translations."""

import polib

# The library reports bad syntax as an OSError, and lets several of Python's own errors through.
REJECTIONS = (Exception,)
MAX_BYTES = 1024


def solve(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ValueError("the input is too long")
    # The library would open a text that names a file. The added line break prevents that.
    catalog = polib.pofile(data.decode() + "\n", encoding="utf-8")
    return f"{catalog}\n{len(catalog.translated_entries())} of {len(catalog)} translated\n"

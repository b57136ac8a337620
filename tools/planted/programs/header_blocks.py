"""Decodes an HPACK block, and prints its HTTP/2 headers, marking those that are never indexed."""

import hpack

REJECTIONS = (hpack.HPACKError,)


def solve(data: bytes) -> str:
    lines = []
    for header in hpack.Decoder().decode(data, raw=True):
        name, value = header
        mark = "" if header.indexable else " (never indexed)"
        lines.append(f"{name!r}: {value!r}{mark}\n")
    return "".join(lines)

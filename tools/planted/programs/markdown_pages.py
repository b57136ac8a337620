"""Reads Markdown, and prints it as HTML."""

import mistune

# The library lets the last one through, for deep nesting.
REJECTIONS = (UnicodeDecodeError, RecursionError)


def solve(data: bytes) -> str:
    return str(mistune.markdown(data.decode()))

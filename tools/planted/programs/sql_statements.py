"""Lays out SQL statements in UTF-8, with keywords in capitals and no comments."""

import sqlparse

# On malformed statements, the library lets many of Python's own errors through.
REJECTIONS = (Exception,)
# This also keeps the nesting below Python's recursion limit.
MAX_BYTES = 400


def solve(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ValueError("the input is too large")
    text = sqlparse.format(
        data.decode(),
        reindent=True,
        keyword_case="upper",
        strip_comments=True,
        use_space_around_operators=True,
    )
    return f"{text}\n"

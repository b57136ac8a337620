"""Prints the stem of each word."""

import snowballstemmer

REJECTIONS = (UnicodeDecodeError,)


def solve(data: bytes) -> str:
    stems = snowballstemmer.stemmer("english").stemWords(data.decode().split())
    return " ".join(stems) + "\n"

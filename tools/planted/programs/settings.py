"""Reads a TOML document, and prints it as JSON, with its dates and times as strings."""

import json

import tomli

# The library lets the last one through, for deep nesting.
REJECTIONS = (ValueError, RecursionError)


def solve(data: bytes) -> str:
    return f"{json.dumps(tomli.loads(data.decode()), default=str)}\n"

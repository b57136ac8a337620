"""Appends each input, as a line of hex, to the file that PLANTED_INPUTS names."""

import os

_PATH = os.environ.get("PLANTED_INPUTS")
_FILE = os.open(_PATH, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o644) if _PATH else None


def note(data: bytes) -> None:
    if _FILE is not None:
        os.write(_FILE, f"{data.hex()}\n".encode())

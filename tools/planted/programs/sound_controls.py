"""Decodes an Open Sound Control packet, and prints its bundles and messages."""

import logging
from collections.abc import Iterator
from typing import Any

from pythonosc import osc_bundle, osc_message

REJECTIONS = (ValueError, osc_bundle.ParseError, osc_message.ParseError)
MAX_BYTES = 1024
BUNDLE = b"#bundle\0"

# The library logs a warning for each part that it skips.
logging.disable(logging.WARNING)


def check_sizes(packet: bytes) -> None:
    """Refuses an element of negative size, on which the library may loop for ever."""
    if not packet.startswith(BUNDLE):
        return
    at = len(BUNDLE) + 8
    while at + 4 <= len(packet):
        size = int.from_bytes(packet[at : at + 4], signed=True)
        if size < 0:
            raise ValueError("an element has a negative size")
        check_sizes(packet[at + 4 : at + 4 + size])
        at += 4 + size


def lines_of(element: Any, indent: str) -> Iterator[str]:
    if isinstance(element, osc_bundle.OscBundle):
        yield f"{indent}bundle at {element.timestamp}\n"
        for inner in element:
            yield from lines_of(inner, indent + "  ")
    else:
        yield f"{indent}{element.address!a} {element.params!a}\n"


def solve(data: bytes) -> str:
    # With at most 200 arrays, printing them cannot reach Python's recursion limit.
    if len(data) > MAX_BYTES or data.count(b"[") > 200:
        raise ValueError("the packet is too large")
    check_sizes(data)
    if data.startswith(BUNDLE):
        return "".join(lines_of(osc_bundle.OscBundle(data), ""))
    if data.startswith(b"/"):
        return "".join(lines_of(osc_message.OscMessage(data), ""))
    raise ValueError("expected a bundle or a message")

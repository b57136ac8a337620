"""Decodes one DNS message, and prints it as `dig` would."""

import dnslib

# The library lets the last three through, for a short field, a bad value and a loop of pointers.
REJECTIONS = (dnslib.DNSError, dnslib.DNSLabelError, dnslib.BufferError, ValueError, RecursionError)


def solve(data: bytes) -> str:
    return f"{dnslib.DNSRecord.parse(data).toZone()}\n"

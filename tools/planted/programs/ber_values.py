"""Decodes an ASN.1 value in the Basic Encoding Rules, and prints its tree of tags and values."""

from collections.abc import Iterator
from typing import Any

from pyasn1 import error
from pyasn1.codec.ber import decoder
from pyasn1.type import univ

# The library lets Python's own errors through for some malformed values.
REJECTIONS = (
    error.PyAsn1Error,
    ArithmeticError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)
# This also keeps the deepest nesting within Python's limit on recursion.
MAX_BYTES = 300


def _text(value: Any) -> str:
    if isinstance(value, univ.Real):
        # The power is not worked out, since the exponent can be huge.
        return str(float(value) if value.isInf else tuple(value))
    if isinstance(value, univ.OctetString):
        return repr(value.asOctets())
    if isinstance(value, univ.BitString):
        return str(value.asBinary())
    return str(value)


def _lines(value: Any, depth: int) -> Iterator[str]:
    tags = " ".join(f"[{tag.tagClass >> 6}:{tag.tagId}]" for tag in value.tagSet.superTags)
    if isinstance(value, (univ.SequenceOfAndSetOfBase, univ.SequenceAndSetBase)):
        yield f"{' ' * depth}{tags}\n"
        for index in range(len(value)):
            yield from _lines(value[index], depth + 1)
    else:
        yield f"{' ' * depth}{tags} {_text(value)}\n"


def solve(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ValueError("the input is too long")
    # A decoder remembers the tags that it has seen, so each input gets a new one.
    value, rest = decoder.Decoder(decoder.tagMap, decoder.typeMap)(data)
    if rest:
        raise ValueError("bytes follow the value")
    return "".join(_lines(value, 0))

"""Decodes an AMQP field table, prints its values, and encodes it again."""

from pamqp import decode, encode

# The library lets several of Python's own errors through, such as those of `struct`.
REJECTIONS = (Exception,)
MAX_BYTES = 256


def solve(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ValueError("the input is too long")
    read_value = decode.embedded_value
    values_left = len(data)

    # The library would never stop reading an array that claims more bytes than there are.
    def counted(rest: bytes) -> object:
        nonlocal values_left
        values_left -= 1
        if values_left < 0:
            raise ValueError("the table has more values than bytes")
        return read_value(rest)

    decode.embedded_value = counted
    try:
        size, table = decode.field_table(data)
    finally:
        decode.embedded_value = read_value
    return f"{size} bytes: {table!r}\n{encode.field_table(table).hex(' ')}\n"

"""Turns input bytes into checked integers.

`parse_integer` defines the grammar and writes every error message, but it is too slow for a million
tokens. So rows are first tried in bulk with `int`, which accepts nothing outside the grammar once
underscores are ruled out. If that fails, because of a fault or of thousands of leading zeros, the
same tokens are read again with `parse_integer`.
"""

from collections.abc import Iterator
from itertools import chain, islice

from gamedp.errors import InputError, describe_token

Limits = tuple[int, int]
"""The least and the greatest value allowed."""

WINDOW_BYTES = 1 << 16
BATCH_TOKENS = 1 << 12
MAX_DIGITS = 19
UNDERSCORE = ord("_")
SEPARATORS_TO_SPACES = bytes.maketrans(b"\t\n\v\f\r", b"     ")


def parse_integer(field: str, token: bytes | None, limits: Limits) -> int:
    """The value of a token that matches `[+-]?[0-9]+` and lies within the limits."""
    signed = token or b""
    digits = signed[1:] if signed.startswith((b"+", b"-")) else signed
    if not digits.isdigit():
        raise InputError(field, "an integer", describe_token(token))
    # `int` refuses very long numbers. The first 20 digits show that one is out of every range.
    magnitude = int(digits.lstrip(b"0")[: MAX_DIGITS + 1] or b"0")
    value = -magnitude if signed.startswith(b"-") else magnitude
    low, high = limits
    if not low <= value <= high:
        raise InputError(field, f"an integer from {low} to {high}", describe_token(token))
    return value


def parse_in_bulk(tokens: list[bytes], count: int, limits: Limits) -> list[int] | None:
    """The values of `count` tokens, or None if `parse_integer` has to decide."""
    if len(tokens) < count or UNDERSCORE in b"".join(tokens):
        return None
    try:
        values = list(map(int, tokens))
    except ValueError:
        return None
    return values if limits[0] <= min(values) and max(values) <= limits[1] else None


def split_in_windows(data: bytes) -> Iterator[list[bytes]]:
    """Split the input a piece at a time. One list of all its tokens could take a gigabyte."""
    data = data.translate(SEPARATORS_TO_SPACES)
    start = 0
    while (stop := data.find(b" ", start + WINDOW_BYTES)) >= 0:
        yield data[start:stop].split()
        start = stop
    yield data[start:].split()


class Reader:
    """The tokens of one input, in order."""

    def __init__(self, data: bytes) -> None:
        if data.startswith((b"\xff\xfe", b"\xfe\xff")):
            raise InputError("input", "UTF-8 text", "UTF-16")
        self.tokens = chain.from_iterable(split_in_windows(data.removeprefix(b"\xef\xbb\xbf")))

    def token(self) -> bytes | None:
        """The next token, or None at the end."""
        return next(self.tokens, None)

    def integer(self, field: str, limits: Limits) -> int:
        return parse_integer(field, self.token(), limits)

    def row(self, name: str, count: int, limits: Limits) -> list[int]:
        """The fields `name[0]` to `name[count - 1]`."""
        row: list[int] = []
        for tokens, size in self._batches(count):
            if values := parse_in_bulk(tokens, size, limits):
                row += values
                continue
            rest = iter(tokens)
            for _ in range(size):
                row.append(parse_integer(f"{name}[{len(row)}]", next(rest, None), limits))
        return row

    def intervals(self, count: int, last: int) -> Iterator[list[tuple[int, int]]]:
        """Batches of the pairs `i j`, with 0 <= i <= j <= last."""
        done = 0
        for tokens, size in self._batches(2 * count):
            ends = parse_in_bulk(tokens, size, (0, last)) or []
            pairs = [(i, j) for i, j in zip(ends[::2], ends[1::2]) if i <= j]
            if len(pairs) < size // 2:
                pairs = []
                rest = iter(tokens)
                for index in range(done, done + size // 2):
                    i = parse_integer(f"i[{index}]", next(rest, None), (0, last))
                    pairs.append((i, parse_integer(f"j[{index}]", next(rest, None), (i, last))))
            done += len(pairs)
            yield pairs

    def finish(self) -> None:
        """Check that no token is left."""
        if (token := self.token()) is not None:
            raise InputError("input", "end of input", describe_token(token))

    def _batches(self, count: int) -> Iterator[tuple[list[bytes], int]]:
        """The next `count` tokens in batches. Each comes with its size had the input not ended."""
        for start in range(0, count, BATCH_TOKENS):
            size = min(BATCH_TOKENS, count - start)
            yield list(islice(self.tokens, size)), size


def read_number(data: bytes, field: str, limits: Limits) -> int:
    """Read an input that is one integer."""
    reader = Reader(data)
    number = reader.integer(field, limits)
    reader.finish()
    return number


def read_row(data: bytes, sizes: Limits, limits: Limits, name: str = "a") -> list[int]:
    """Read an input that is `n` and then n values."""
    if row := parse_short_row(data, sizes, limits):
        return row
    reader = Reader(data)
    row = reader.row(name, reader.integer("n", sizes), limits)
    reader.finish()
    return row


def parse_short_row(data: bytes, sizes: Limits, limits: Limits) -> list[int] | None:
    """The row of a short and valid input, or None if a `Reader` has to decide.

    Most inputs are short and valid, and setting up a `Reader` costs as much as solving them.
    """
    if len(data) > WINDOW_BYTES or UNDERSCORE in data:
        return None
    try:
        n, *row = map(int, data.split())
    except ValueError:
        return None
    if not row or n != len(row) or not sizes[0] <= n <= sizes[1]:
        return None
    return row if limits[0] <= min(row) and max(row) <= limits[1] else None

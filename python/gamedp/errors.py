"""The errors that end a task, and how their messages quote a token."""

SHOWN_BYTES = 32


class InputError(Exception):
    """The input is bad. The program prints this one line on stderr and exits 2."""

    def __init__(self, field: str, wanted: str, found: str) -> None:
        super().__init__(f"error: {field}: expected {wanted}, found {found}\n")


class DisagreementError(Exception):
    """A task's own check failed. The program prints the message on stdout and exits 1."""


def describe_token(token: bytes | None) -> str:
    """Describe a token, or the lack of one, in a short piece of ASCII."""
    if token is None:
        return "end of input"
    text = "".join(
        chr(byte) if 0x21 <= byte <= 0x7E and byte not in b'"\\' else f"\\x{byte:02x}"
        for byte in token[:SHOWN_BYTES]
    )
    return f'"{text}"...' if len(token) > SHOWN_BYTES else f'"{text}"'

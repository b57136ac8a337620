"""The ways in which a task ends badly, and their wording."""

SHOWN_BYTES = 32


class InputError(Exception):
    """Bad input: exit 2, and one line on stderr."""

    def __init__(self, field: str, wanted: str, found: str) -> None:
        super().__init__(f"error: {field}: expected {wanted}, found {found}\n")


class DisagreementError(Exception):
    """A task's own check failed: exit 1. The message is the task's whole output."""


def show(token: bytes | None) -> str:
    """Describe a token, or the lack of one, in a short piece of ASCII."""
    if token is None:
        return "end of input"
    text = "".join(
        chr(byte) if 0x21 <= byte <= 0x7E and byte not in b'"\\' else f"\\x{byte:02x}"
        for byte in token[:SHOWN_BYTES]
    )
    return f'"{text}"...' if len(token) > SHOWN_BYTES else f'"{text}"'

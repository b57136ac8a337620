"""Splits a person's name into its parts, and prints them, its initials and its usual spelling."""

from nameparser import HumanName
from nameparser.config import Constants

# The library takes the initial of a word without checking that the word has a letter.
REJECTIONS = (ValueError, IndexError)
MAX_BYTES = 128
MAX_WORDS = 12


def solve(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ValueError("the name is too long")
    text = data.decode()
    # Particles between two equal suffixes take exponential time.
    if len(text.split()) > MAX_WORDS:
        raise ValueError("the name has too many words")
    # Parsing adds words to the constants, so shared ones would let one input affect the next.
    name = HumanName(text, constants=Constants())
    lines = [f"{part}: {words}" for part, words in name.as_dict(include_empty=False).items()]
    lines.append(f"initials: {name.initials()}")
    name.capitalize()
    lines.append(f"written: {name}")
    return "\n".join(lines) + "\n"

import conform
from shout import shout


def solve(task: str, data: bytes) -> str:
    word = conform.text(data)
    if word == "crash":
        raise KeyError(word)
    if not word:
        raise conform.RejectionError("the input is empty")
    return shout(word)

"""What a stated complexity says about growth."""

from collections.abc import Callable
from math import log

from tools.measure.command import require

TERMS: dict[str, Callable[[int], float]] = {
    "1": lambda _: 1,
    "n": lambda n: n,
    "N": lambda n: n,
    "Q": lambda n: n,
    "trials": lambda n: n,
    "N log N": lambda n: n * log(n),
    "n^2": lambda n: n**2,
    "n^3": lambda n: n**3,
    "2^n": lambda n: float(2**n),
}
SEEDED_TASKS = ("oracle-fuzz", "crossover")


def size(task: str, stdin: bytes) -> int:
    """An input opens with its size, after the seed if it has one. One of words has size 1."""
    token = stdin.split(maxsplit=2)[1 if task in SEEDED_TASKS else 0]
    return int(token) if token.isdigit() else 1


def predicted_growth(complexity: str, small: int, large: int) -> list[float]:
    """The growth of each term, least first. That of their sum lies between."""
    terms = complexity.removeprefix("O(").removesuffix(")").split(" + ")
    require(all(term in TERMS for term in terms), f"{complexity} has a term of unknown growth")
    return sorted(TERMS[term](large) / TERMS[term](small) for term in terms)

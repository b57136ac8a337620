"""Turns what a run reported, and what its inputs really show, into figures."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Attribution:
    """The inputs of a run that the port fails, and those that each bug alone fails."""

    port_fails: Set[bytes]
    bug_fails: Mapping[str, Set[bytes]]

    def shown_by(self, minimal: bytes) -> list[str]:
        return [bug for bug, inputs in self.bug_fails.items() if minimal in inputs]

    def found_in(self, inputs: Iterable[bytes]) -> set[str]:
        return {bug for stdin in self.port_fails & set(inputs) for bug in self.shown_by(stdin)}

    def hidden(self, inputs: Iterable[bytes], minimals: Iterable[bytes]) -> set[str]:
        return self.found_in(inputs) - {bug for stdin in minimals for bug in self.shown_by(stdin)}


@dataclass(frozen=True)
class Figures:
    planted: int = 0
    found: int = 0
    divergences: int = 0
    hidden: int = 0
    # These hidden bugs were met by no input but those that were tried while shrinking.
    hidden_in_shrinking: int = 0
    # These divergences show no single bug, as when it takes two bugs to fail the input.
    stray: int = 0

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(*(a + b for a, b in zip(astuple(self), astuple(other))))


def count(
    attribution: Attribution,
    inputs: Collection[bytes],
    unshrunk: Collection[bytes],
    minimals: Sequence[bytes],
) -> Figures:
    """`unshrunk` are the inputs that were cases, and `minimals` has one for each divergence."""
    hidden = attribution.hidden(inputs, minimals)
    return Figures(
        planted=len(attribution.bug_fails),
        found=len(attribution.found_in([*inputs, *minimals])),
        divergences=len(minimals),
        hidden=len(hidden),
        hidden_in_shrinking=len(hidden - attribution.found_in(unshrunk)),
        stray=sum(not attribution.shown_by(minimal) for minimal in minimals),
    )

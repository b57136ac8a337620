"""How often a run's suspects hold the planted line."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass

from tools.measure.markdown import table

from .catalog import SETS, Bug, Library
from .counting import Attribution
from .runs import Divergence

LEGEND = """\
Shown: bugs that some divergence shows. Each is judged by the first divergence that does.
First, Top five: the planted line's place among the suspects of the port.
Wrong list: the port has suspects, and the planted line is not one of them."""


@dataclass(frozen=True)
class Ranks:
    shown: int = 0
    first: int = 0
    top_five: int = 0
    wrong: int = 0

    def __add__(self, other: "Ranks") -> "Ranks":
        return Ranks(*(a + b for a, b in zip(astuple(self), astuple(other))))


def ranks_of_line(file: str, line: int, suspects: Sequence[tuple[str, int]]) -> Ranks:
    """The figures of one bug. `file` is the end of its path."""
    hits = [f"/{name}".endswith(f"/{file}") and number == line for name, number in suspects]
    return Ranks(1, hits[:1] == [True], any(hits[:5]), bool(hits) and not any(hits[:5]))


def ranks(
    bugs: Iterable[Bug], attribution: Attribution, divergences: Sequence[Divergence]
) -> Ranks:
    total = Ranks()
    for bug in bugs:
        showing = [one for one in divergences if bug.name in attribution.shown_by(one.minimal)]
        if showing:
            total += ranks_of_line(bug.edit.file, bug.edit.line, showing[0].suspects)
    return total


def ranks_table(results: Sequence[tuple[Library, Ranks]]) -> str:
    def row(label: str, members: Iterable[Ranks]) -> list[str]:
        total = sum(members, Ranks())
        none = total.shown - total.top_five - total.wrong
        return [label, *map(str, (*astuple(total), none))]

    languages = sorted({library.language for library, _ in results})
    rows = [row(name, (r for one, r in results if one.language == name)) for name in languages]
    rows += [row(f"**{name}**", (r for one, r in results if one.set == name)) for name in SETS]
    rows.append(row("**all**", (r for _, r in results)))
    return table(["Suspects", "Shown", "First", "Top five", "Wrong list", "No list"], rows) + "\n"

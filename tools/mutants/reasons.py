"""Matches survivors with the recorded reasons why no input can catch them.

Each `[[reason]]` of `reasons/LANGUAGE.toml` has a `why` and one of two lists. `survivors` holds
names of mutants, as the report prints them. `functions` holds `FILE FUNCTION` for a function that
no task calls, and covers all of its mutants.
"""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from .errors import MutantsError
from .mutate import Mutant
from .results import Result, Verdict


@dataclass(frozen=True)
class Reasons:
    survivors: frozenset[str]
    functions: frozenset[str]


@dataclass(frozen=True)
class Score:
    not_compiled: int
    never_called: int
    caught: int
    explained: int
    unexplained: list[Mutant]
    stale: list[str]
    """The recorded names that match no survivor."""


def read_reasons(path: Path) -> Reasons:
    try:
        entries = tomllib.loads(path.read_text(encoding="utf-8")).get("reason", [])
    except tomllib.TOMLDecodeError as error:
        raise MutantsError(f"{path}: {error}") from error
    for number, entry in enumerate(entries, 1):
        if set(entry) not in ({"why", "survivors"}, {"why", "functions"}) or not entry["why"]:
            raise MutantsError(f"{path}: reason {number} needs why, and survivors or functions")
    return Reasons(
        frozenset(name for entry in entries for name in entry.get("survivors", [])),
        frozenset(name for entry in entries for name in entry.get("functions", [])),
    )


def score(
    results: Mapping[Mutant, Result], reasons: Reasons, is_selected: Callable[[str], bool]
) -> Score:
    """Only the reasons for selected files can be stale, as the other files were not run."""

    def function(mutant: Mutant) -> str:
        return f"{mutant.file} {mutant.function}"

    caught = [m for m, result in results.items() if result.verdict is Verdict.CAUGHT]
    survivors = [m for m, result in results.items() if result.verdict is Verdict.SURVIVED]
    # If even one mutant of a function is caught, then some task does call it.
    uncalled = reasons.functions & set(map(function, survivors)) - set(map(function, caught))
    called = [mutant for mutant in survivors if function(mutant) not in uncalled]
    unexplained = [mutant for mutant in called if mutant.name not in reasons.survivors]
    unmatched = (reasons.survivors - {m.name for m in called}) | (reasons.functions - uncalled)
    return Score(
        not_compiled=len(results) - len(caught) - len(survivors),
        never_called=len(survivors) - len(called),
        caught=len(caught),
        explained=len(called) - len(unexplained),
        unexplained=unexplained,
        stale=sorted(name for name in unmatched if is_selected(name.partition(" ")[0])),
    )

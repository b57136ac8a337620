"""What became of each mutant, kept on disk so that a later run need not repeat it."""

import json
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path


class Verdict(StrEnum):
    CAUGHT = "caught"
    SURVIVED = "survived"
    NOT_COMPILED = "not compiled"


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    tasks: list[str]
    """The task that caught the mutant, or else every task that uses its file."""
    code_fingerprint: str
    """A hash of the solver files that those tasks use."""
    cases: list[str] = field(default_factory=list)
    """For a caught mutant, the fingerprints of the cases among which one fails."""
    vectors_fingerprint: str = ""
    """For a survivor, a hash of all the cases that it passed."""
    detail: str = ""


class Cache:
    """A file with a line for each result, so a run that is interrupted loses nothing."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.results: dict[str, Result] = {}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        for line in path.read_text(encoding="utf-8").splitlines():
            try:
                name, fields = json.loads(line)
                self.results[name] = Result(**fields | {"verdict": Verdict(fields["verdict"])})
            except (ValueError, TypeError, KeyError):
                # The line was cut short, or is in an older format. Its mutant is run again.
                continue

    def add(self, name: str, result: Result) -> None:
        self.results[name] = result
        with self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps([name, asdict(result)]) + "\n")

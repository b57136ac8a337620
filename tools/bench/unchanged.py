"""`conform check` on ordinary programs, which know nothing of the harness, against a shell loop."""

import json
import re
import shlex
from dataclasses import astuple, dataclass
from pathlib import Path
from statistics import median

from tools.measure.command import ROOT, Command, command, require
from tools.measure.driver import Session
from tools.measure.markdown import TIMES, judged, number, ratio, table, verdict
from tools.measure.suite import Case, passing_seconds, write_files, write_suite, write_vectors

from .cases import small_cases
from .contenders import JOBS, xargs_seconds

SOLUTIONS = ROOT / "tools/bench/solutions"
TARGET, GOAL = 10, 25
STACK_LIMIT = re.compile(r"\(ulimit -s \w+; (.*)\)$")
"""A report may wrap the command so. xargs is spared the subshell, since no case here recurses."""


@dataclass(frozen=True)
class Language:
    name: str
    file: str
    few: int
    """The cases for `--fresh` and xargs: enough to keep each busy for up to a second or two."""
    has_target: bool = False


LANGUAGES = (
    Language("Python", "solution.py", 60, has_target=True),
    Language("Java", "Solution.java", 30, has_target=True),
    Language("JavaScript", "solution.js", 40),
    Language("C", "solution.c", 300),
    Language("Go", "solution.go", 300),
    Language("Rust", "solution.rs", 300),
)


@dataclass(frozen=True)
class Rates:
    """In cases a second."""

    check: float
    fresh: float
    xargs: float


def _fresh_command(check: Command, source: Path, record: Path) -> Command:
    """The command of the harness's own fresh processes, which its report of a failure shows."""
    check.plus("unpassable", source, "--no-shrink", "--json", record).run(exit_code=1)
    [divergence] = json.loads(record.read_bytes())["divergences"]
    require(divergence["kind"] == "wrong-output", f"{source.name} {divergence['summary']}")
    words = shlex.split(STACK_LIMIT.sub(r"\1", divergence["reproduce"]))
    require("|" in words, f"cannot find the program in `{divergence['reproduce']}`")
    return command(*words[words.index("|") + 1 :])


def _rates(session: Session, language: Language, cases: list[Case], few: int) -> Rates:
    folder, source = session.scratch / language.name, SOLUTIONS / language.file
    write_vectors(folder / "vectors", "many", cases)
    write_vectors(folder / "vectors", "few", cases[:few])
    write_vectors(folder / "vectors", "unpassable", [Case(cases[0].stdin, b"no number\n")])
    write_files(folder / "files", cases[:few])
    check = write_suite(folder, {"vectors": "vectors"}).plus("check", "--jobs", JOBS)
    program = _fresh_command(check, source, folder / "record.json")
    # Untimed: it builds whatever a warm start needs.
    passing_seconds(check.plus("few", source), few)

    def one_round() -> Rates:
        return Rates(
            check=len(cases) / passing_seconds(check.plus("many", source), len(cases)),
            fresh=few / passing_seconds(check.plus("few", source, "--fresh"), few),
            xargs=few / xargs_seconds(program, folder / "files", few),
        )

    return Rates(*map(median, zip(*(astuple(one_round()) for _ in range(session.runs)))))


def _row(language: Language, few: int, rates: Rates) -> list[str]:
    gain = rates.check / rates.xargs
    return [
        language.name,
        *map(number, astuple(rates)),
        f"{few:,}",
        judged(ratio(gain), gain >= TARGET) if language.has_target else ratio(gain),
        verdict(gain >= GOAL) if language.has_target else "",
    ]


def measure(session: Session) -> str:
    cases = list(small_cases(60 if session.quick else 2000))
    rows = []
    for language in LANGUAGES:
        few = language.few // 10 if session.quick else language.few
        rows.append(_row(language, few, _rates(session, language, cases, few)))
    header = [
        "Cases a second",
        f"`check`, {len(cases):,} cases",
        "`check --fresh`",
        "`xargs`",
        "Cases for those two",
        "`check` to `xargs`",
        f"Goal of {GOAL}{TIMES}",
    ]
    node, cc = (command(tool, "--version").run().text.splitlines()[0] for tool in ("node", "cc"))
    note = (
        f"The target for Python and Java is {TARGET}{TIMES}.\n"
        f"Node.js is {node}, and the C compiler is {cc}."
    )
    return f"{table(header, rows)}\n\n{note}"

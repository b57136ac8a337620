"""`conform check` on ordinary programs, which know nothing of the harness, against a shell loop.

The loop runs the command that conform uses for a fresh process, so it does not pay for a version
manager's shim. `--fresh` gets as few cases as the loop, so the harness's start-up weighs more.
"""

import json
import re
import shlex
from dataclasses import astuple, dataclass
from statistics import median

from tools.measure.command import ROOT, Command, command, require
from tools.measure.driver import Session
from tools.measure.markdown import TIMES, duration, judged, number, ratio, table
from tools.measure.suite import Case, passing_seconds, write_files, write_suite, write_vectors

from .cases import small_cases
from .contenders import JOBS, xargs_seconds

SOLUTIONS = ROOT / "tools/bench/solutions"
WRONG_ANSWER = b"no number\n"
XARGS_STOPPED = 124
"""The exit code of xargs when a command has stopped it by exiting with 255."""
STACK_LIMIT = re.compile(r"\(ulimit -s \w+; (.*)\)$")
"""A report may wrap the command so. xargs is spared the subshell, since no case here recurses."""
HASH_SEED = re.compile(r"env '?PYTHONHASHSEED=\d+'? ")
"""xargs is spared this too."""


@dataclass(frozen=True)
class Language:
    name: str
    file: str
    few: int
    """The cases for `--fresh` and xargs."""
    many: int = 2000
    """The cases for `check`."""
    target: float | None = None
    """The least rate of `check`, as a multiple of the rate of xargs."""
    searches: bool = False
    """Whether its warm start only looks for the first failure, and passes no case."""


LANGUAGES = (
    Language("Python", "solution.py", 60, target=20),
    Language("Java", "Solution.java", 200, many=200, target=0.9, searches=True),
    Language("JavaScript", "solution.js", 200, many=200, target=0.9, searches=True),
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


class Trial:
    """One language's program, with its cases in a suite and as files."""

    def __init__(self, session: Session, language: Language, cases: list[Case]) -> None:
        self._language, self._runs = language, session.runs
        self._folder, self._source = session.scratch / language.name, SOLUTIONS / language.file
        share = 20 if session.quick else 1
        self._many, self._few = cases[: language.many // share], cases[: language.few // share]
        write_vectors(self._folder / "vectors", "many", self._many)
        write_vectors(self._folder / "vectors", "few", self._few)
        write_vectors(self._folder / "vectors", "unpassable", [Case(cases[0].stdin, WRONG_ANSWER)])
        write_files(self._folder / "files", self._few)
        self._check = write_suite(self._folder, {"vectors": "vectors"}).plus(
            "check", "--jobs", JOBS
        )
        # Untimed: it also builds the program, and whatever a warm start needs.
        self._program = self._fresh_command()

    def _fresh_command(self) -> Command:
        """The command of the harness's own fresh processes, which its report of a failure shows."""
        record = self._folder / "record.json"
        check = self._check.plus("unpassable", self._source, "--no-shrink", "--json", record)
        check.run(exit_code=1)
        [divergence] = json.loads(record.read_bytes())["divergences"]
        name = self._source.name
        require(divergence["kind"] == "wrong-output", f"{name} {divergence['summary']}")
        words = shlex.split(HASH_SEED.sub("", STACK_LIMIT.sub(r"\1", divergence["reproduce"])))
        require("|" in words, f"cannot find the program in `{divergence['reproduce']}`")
        return command(*words[words.index("|") + 1 :])

    def rates_row(self) -> list[str]:
        many, few, target = len(self._many), len(self._few), self._language.target

        def one_round() -> Rates:
            return Rates(
                check=many / passing_seconds(self._check.plus("many", self._source), many),
                fresh=few / passing_seconds(self._check.plus("few", self._source, "--fresh"), few),
                xargs=few / xargs_seconds(self._program, self._folder / "files", few),
            )

        rates = Rates(*map(median, zip(*(astuple(one_round()) for _ in range(self._runs)))))
        gain = rates.check / rates.xargs
        return [
            self._language.name,
            *map(number, astuple(rates)),
            f"{many:,}",
            f"{few:,}",
            judged(ratio(gain), gain >= target) if target else ratio(gain),
            f"{target:g}{TIMES}" if target else "",
        ]

    def first_failure_row(self) -> list[str]:
        # `check` takes small cases first, so sorting gives xargs the same order.
        cases = sorted(self._few, key=lambda case: len(case.stdin))
        wrong = len(cases) * 3 // 4
        cases[wrong] = Case(cases[wrong].stdin, WRONG_ANSWER)
        files = self._folder / "failing"
        write_vectors(self._folder / "vectors", "failing", cases)
        write_files(files, cases)
        check = self._check.plus("failing", self._source, "--no-shrink")
        script = f'{self._program} <"$0/$1.in" | cmp -s - "$0/$1.out" || {{ echo "$1"; exit 255; }}'
        loop = command("xargs", f"-P{JOBS}", "-n1", "sh", "-c", script, files)
        ids = "\n".join(map(str, range(len(cases)))).encode()

        def one_round() -> tuple[float, float]:
            ours, theirs = check.run(exit_code=1), loop.run(ids, exit_code=XARGS_STOPPED)
            require(WRONG_ANSWER.strip() in ours.stdout, f"check missed the failure:\n{ours.text}")
            require(theirs.text.split() == [str(wrong)], "xargs stopped at another case")
            return ours.seconds, theirs.seconds

        ours, theirs = map(median, zip(*(one_round() for _ in range(self._runs))))
        return [
            self._language.name,
            f"{wrong + 1} of {len(cases)}",
            duration(ours),
            duration(theirs),
            judged(ratio(theirs / ours), ours < theirs),
        ]


def measure(session: Session) -> str:
    cases = list(small_cases(max(language.many for language in LANGUAGES)))
    rates, failures = [], []
    for language in LANGUAGES:
        trial = Trial(session, language, cases)
        rates.append(trial.rates_row())
        if language.searches:
            failures.append(trial.first_failure_row())
    rates_header = [
        "Cases a second",
        "`check`",
        "`check --fresh`",
        "`xargs`",
        "Cases for `check`",
        "For the other two",
        "`check` to `xargs`",
        "Target",
    ]
    failures_header = ["Time to a first failure", "At case", "`check`", "`xargs`", "Sooner by"]
    node, cc = (command(tool, "--version").run().text.splitlines()[0] for tool in ("node", "cc"))
    note = f"Node.js is {node}, and the C compiler is {cc}."
    for name, check, _, xargs, _, _, gain, target in rates:
        if target:
            figures = f"{gain} ({check} and {xargs} a second)"
            session.target(f"`check` to xargs, {name}", f"≥ {target}", figures)
    sooner = (f"{row[0]} {row[-1]}" for row in failures)
    session.target("A first failure is found sooner than by xargs", f"> 1{TIMES}", *sooner)
    return f"{table(rates_header, rates)}\n\n{table(failures_header, failures)}\n\n{note}"

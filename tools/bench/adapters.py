"""Each pasted adapter against a `solve` port, and against a loop written for the one task.

The cases are seeded run-length inputs. Each figure is the median of five rounds of
`conform run --jobs 1`, and the CPU time includes the harness's, except for the bare worker.
"""

import resource
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from random import Random
from statistics import median

from tools.measure import serve
from tools.measure.command import ROOT, Command, Finished, command, require
from tools.measure.driver import Session
from tools.measure.markdown import judged, number, table
from tools.measure.suite import CONFORM, Case, require_passes, write_suite, write_vectors

TASK = "rle"
SEED = 42
LONGEST_LINE = 40
TARGET = 0.8
# Two runs of one program differ by about as much.
SOLVE_TARGET = 0.9
ADAPTERS = ROOT / "harness/src/exec/languages/adapters"
STARTERS = ROOT / "harness/starter/ports"
PURL = ROOT / "examples/purl"
LOOPS = ROOT / "tools/bench/loops"
FILES = {
    "python": ("port.py", "loop.py"),
    "go": ("port.go", "loop.go"),
    "java": ("Port.java", "Loop.java"),
    "rust": ("port.rs", "loop.rs"),
    "js": ("port.js", "loop.js"),
}


@dataclass(frozen=True)
class Times:
    """One program's seconds on all the cases."""

    wall: float
    cpu: float
    bare_cpu: float


def _cases(count: int) -> Iterator[Case]:
    random = Random(SEED)
    for _ in range(count):
        line = "".join(random.choices("abc", k=random.randint(1, LONGEST_LINE)))
        encoded = "".join(f"{len(list(run))}{letter}" for letter, run in groupby(line))
        yield Case(f"{line}\n".encode(), f"{encoded}\n".encode())


def _commands(source: Path, built: Path) -> dict[str, list[str]]:
    """The `run` and `build` keys for a source file whose build goes to `built`."""
    file, output = str(source), str(built)
    return {
        ".py": {"run": [sys.executable, file]},
        ".go": {"run": [output], "build": ["go", "build", "-o", output, file]},
        ".java": {
            "run": ["java", "-XX:-UsePerfData", "-XX:+UseSerialGC", "-cp", output, source.stem],
            "build": ["javac", "-d", output, file],
        },
        ".rs": {"run": [output], "build": ["rustc", "-O", "--edition=2024", "-o", output, file]},
        ".js": {"run": ["node", file]},
    }[source.suffix]


def _run_with_cpu(program: Command, stdin: bytes = b"") -> tuple[Finished, float]:
    """Also returns the CPU seconds of the program and of every process that it waited for."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    finished = program.run(stdin)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return finished, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


class Program:
    """A source file, built, in a suite of its own."""

    def __init__(self, source: Path, scratch: Path) -> None:
        folder = scratch / source.name
        commands = _commands(source, folder / "built")
        keys = {**commands, "sources": [str(source)], "serve": True}
        suite = write_suite(folder, {"vectors": "../vectors", "impl": {"program": keys}})
        self._conform = suite.plus("--jobs", 1)
        self._bare = command(*commands["run"], "--serve")
        self._conform.plus("exec", "program", "--serve").run()

    def time(self, requests: bytes, outputs: list[bytes]) -> Times:
        finished, cpu = _run_with_cpu(self._conform.plus("run"))
        require_passes(finished.text, len(outputs))
        bare, bare_cpu = _run_with_cpu(self._bare, requests)
        require(list(serve.outputs(bare.stdout)) == outputs, f"`{self._bare}` gave a wrong answer")
        return Times(finished.seconds, cpu, bare_cpu)


class Port:
    """A file that conform builds and starts, as a `solve` or as a `source` that serves."""

    def __init__(self, key: str, file: Path, scratch: Path) -> None:
        folder = scratch / f"{key}-{file.name}"
        keys = {key: file.name, "serve": True}
        self._conform = write_suite(folder, {"vectors": "../vectors", "impl": {"port": keys}})
        shutil.copy(file, folder)
        self._conform.plus("exec", "port", "--serve").run()

    def time(self, cases: int) -> tuple[float, float]:
        """The seconds of a run, by the clock and by CPU time."""
        finished, cpu = _run_with_cpu(self._conform.plus("--jobs", 1, "run"))
        require_passes(finished.text, cases)
        return finished.seconds, cpu


def _solve_table(session: Session, size: int, rounds: int) -> str:
    scratch, rows = session.scratch, []
    for language, (file, _) in FILES.items():
        ports = Port("solve", STARTERS / file, scratch), Port("source", ADAPTERS / file, scratch)
        taken = [[port.time(size) for port in ports] for _ in range(rounds)]
        rates = [number(size / median(wall for wall, _ in times)) for times in zip(*taken)]
        cpu = median(pasted / solve for (_, solve), (_, pasted) in taken)
        rows.append([language, *rates, judged(f"{cpu:.0%}", cpu >= SOLVE_TARGET)])
    figures = (f"{row[0]} {row[-1]}" for row in rows)
    session.target("`solve` to a pasted adapter, by CPU time", f"≥ {SOLVE_TARGET:.0%}", *figures)
    target = f"By CPU time, at least {SOLVE_TARGET:.0%}"
    return table([f"{size:,} cases", "`solve`, a second", "Pasted, a second", target], rows)


def _install_table(scratch: Path) -> str:
    """Two runs on a fresh copy of examples/purl. The tools' own caches are left as they are."""
    suite = shutil.copytree(PURL, scratch / "purl", ignore=shutil.ignore_patterns(".conform"))
    run = CONFORM.plus("--config", suite, "run")
    logged = command("sh", "-c", 'exec "$@" 2>&1', "sh", *run.words)
    rows = []
    for name, wanted in ("First run", len(FILES)), ("Second run", 0):
        finished = logged.run()
        steps = [line.partition(" ")[0] for line in finished.text.splitlines()]
        counts = [steps.count("installing"), steps.count("building")]
        cells = [judged(str(count), count == wanted) for count in counts]
        rows.append([name, *cells, f"{number(finished.seconds)} s"])
    return table(["examples/purl", "Installs", "Builds", "Time"], rows)


def _row(language: str, size: int, rounds: list[tuple[Times, Times]]) -> list[str]:
    """Each round holds the adapter's times and the loop's."""
    cpu = median(loop.cpu / adapter.cpu for adapter, loop in rounds)
    return [
        language,
        number(size / median(adapter.wall for adapter, _ in rounds)),
        number(size / median(loop.wall for _, loop in rounds)),
        f"{median(loop.wall / adapter.wall for adapter, loop in rounds):.0%}",
        judged(f"{cpu:.0%}", cpu >= TARGET),
        f"{median(loop.bare_cpu / adapter.bare_cpu for adapter, loop in rounds):.0%}",
    ]


def measure(session: Session) -> str:
    size, rounds = (1000, 1) if session.quick else (60_000, 5)
    cases = list(_cases(size))
    write_vectors(session.scratch / "vectors", TASK, cases)
    requests = serve.requests(TASK, (case.stdin for case in cases))
    outputs = [case.stdout for case in cases]
    rows = []
    for language, (adapter_file, loop_file) in FILES.items():
        adapter = Program(ADAPTERS / adapter_file, session.scratch)
        loop = Program(LOOPS / loop_file, session.scratch)
        # The two take turns, so that a change in the machine's load falls on both.
        taken = [
            (adapter.time(requests, outputs), loop.time(requests, outputs)) for _ in range(rounds)
        ]
        rows.append(_row(language, size, taken))
    header = [
        f"{size:,} cases",
        "Adapter, a second",
        "Loop, a second",
        "Ratio",
        f"By CPU time, at least {TARGET:.0%}",
        "Bare worker, by CPU time",
    ]
    figures = (f"{row[0]} {row[-2]}" for row in rows)
    session.target("An adapter to a loop for one task, by CPU time", f"≥ {TARGET:.0%}", *figures)
    solve_table = _solve_table(session, size, rounds)
    return "\n\n".join([table(header, rows), solve_table, _install_table(session.scratch)])

"""What failures cost: excusing them with --since, and explaining many."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path
from statistics import median

from tools.measure.command import Command, command, require
from tools.measure.driver import Session
from tools.measure.markdown import TIMES, duration, judged, number, ratio, table
from tools.measure.suite import Case, require_verdicts, write_suite, write_vectors

from .echo import MARK, SOURCE, Echo

SINCE_TARGET = 0.7
EXPLAINING_TARGET = 12
SAMPLES = ["the quick brown fox\n", "3 items at 12.50 each\n", "name=value; other=1\n"]


def _committed_suite(folder: Path, cache: Path) -> Command:
    """A repository with a right port, and one that fails a tenth of all inputs."""
    write_vectors(folder / "vectors", "echo", (Case(s.encode(), s.encode()) for s in SAMPLES))
    shutil.copy(SOURCE, folder)
    (folder / ".gitignore").write_text("/echo\n/.conform\n", encoding="utf-8")
    build = {"build": ["go", "build", "-o", "echo", SOURCE.name], "sources": [SOURCE.name]}
    ports = {"reference": [], "right": [], "wrong": ["--tenth"]}
    tables = {
        name: {"run": ["./echo", *flag], "serve": True, **build} for name, flag in ports.items()
    }
    suite = write_suite(folder, {"reference": "reference", "impl": tables})
    git = command("git", "-C", folder, "-c", "user.name=bench", "-c", "user.email=bench@localhost")
    for words in ["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]:
        git.plus(*words).run()
    go_cache = command("go", "env", "GOCACHE").run().text.strip()
    return replace(suite, env={**suite.env, "XDG_CACHE_HOME": str(cache), "GOCACHE": go_cache})


def _since(session: Session) -> str:
    cases = 5000 if session.quick else 200_000
    suite = _committed_suite(session.scratch / "since", session.scratch / "cache")
    fuzz = suite.plus("fuzz", "--seed", 1, "--cases", cases)
    plain, since = fuzz.plus("--impl", "right"), fuzz.plus("--impl", "wrong", "--since", "HEAD")
    # Untimed: it builds both revisions.
    counted = re.search(r"(\d+) known-failure", since.run().text)
    share = int(counted[1]) / cases if counted else 0
    require(0.05 < share < 0.15, f"{share:.0%} of the inputs failed, and not about a tenth")
    rounds = [(plain.run().seconds, since.run().seconds) for _ in range(session.runs + 2)]
    without, with_since = (median(times) for times in zip(*rounds, strict=True))
    kept = without / with_since
    rows = [
        ["None fails", number(cases / without), ""],
        [
            f"{share:.0%} fail, and `--since` excuses them",
            number(cases / with_since),
            judged(ratio(kept), kept >= SINCE_TARGET),
        ],
    ]
    what = "Fuzzing where `--since` excuses a tenth, to a green run"
    session.target(what, f"≥ {SINCE_TARGET}{TIMES}", rows[1][-1])
    return table([f"Fuzzing {cases:,} cases", "A second", f"Ratio, at least {SINCE_TARGET}"], rows)


def _explaining_seconds(folder: Path, echo: Echo, failures: int, runs: int) -> float:
    texts = (f"{MARK}{SAMPLES[n % len(SAMPLES)].strip()} {n}\n".encode() for n in range(failures))
    write_vectors(folder / "vectors", "echo", (Case(text, text) for text in texts))
    suite = write_suite(
        folder, {"reference": "right", "impl": {"right": echo.right, "wrong": echo.wrong}}
    )
    run = suite.plus("run", "--impl", "wrong", "--json", folder / "record.json")
    finished = [run.run(exit_code=1) for _ in range(runs)]
    require_verdicts(finished[-1].text, {"mismatch": failures})
    shown = [
        one["cases"] for one in json.loads((folder / "record.json").read_bytes())["divergences"]
    ]
    require(shown == [failures], f"one divergence should hold every failure, but they hold {shown}")
    return median(one.seconds for one in finished)


def _explaining(session: Session) -> str:
    sizes = [100, 1000] if session.quick else [1000, 10_000]
    echo = Echo(session.scratch)
    few, many = (
        _explaining_seconds(session.scratch / f"explain-{size}", echo, size, session.runs)
        for size in sizes
    )
    header = ["Failures", *(f"{size:,}" for size in sizes), f"Ratio, at most {EXPLAINING_TARGET}"]
    judgement = judged(ratio(many / few), many / few <= EXPLAINING_TARGET)
    what = f"Explaining {sizes[1]:,} failures to explaining {sizes[0]:,}"
    session.target(what, f"≤ {EXPLAINING_TARGET}{TIMES}", judgement)
    return table(header, [["A run that explains them", duration(few), duration(many), judgement]])


def measure(session: Session) -> str:
    return f"{_since(session)}\n\n{_explaining(session)}"

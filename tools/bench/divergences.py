"""How long a wrong program takes to explain.

Each pitfall stands in for an implementation. It is one bug, so it should give one divergence. Then
`sed` spoils one line of the largest answer. That program does not serve and is wrong only on a huge
input, which is the worst case for shrinking.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

from tools.measure.command import ROOT, require
from tools.measure.driver import Session
from tools.measure.markdown import duration, judged, table
from tools.measure.suite import MANIFEST, REFERENCE, write_suite

PITFALLS = {"greedy": "predict-diff", "tie-right": "first-move", "strict-peak": "linear-diff"}
SHRINK_TARGET = 2
WRONG_LINE = 765_432


def _anchored(words: Sequence[str]) -> list[str]:
    return [str(ROOT / words[0]), *words[1:]]


def _explain(folder: Path, run: Sequence[str], serve: bool, *flags: str) -> tuple[float, list[Any]]:
    """Runs a wrong program on the golden vectors: the time, and each divergence's `minimal`."""
    right = {"run": _anchored(REFERENCE.words), "serve": True}
    keys = {
        "vectors": str(ROOT / MANIFEST["vectors"]),
        "reference": "right",
        "generator": {"run": _anchored(MANIFEST["generator"]["run"])},
        "impl": {"right": right, "wrong": {"run": list(run), "serve": serve}},
    }
    record = folder / "record.json"
    options = ("--impl", "wrong", "--json", record, *flags)
    finished = write_suite(folder, keys).plus("run", *options).run(exit_code=1)
    divergences = json.loads(record.read_bytes())["divergences"]
    require(bool(divergences), f"expected a divergence:\n{finished.text}")
    return finished.seconds, [one["minimal"] for one in divergences]


def _shrinking(folder: Path, pitfall: str, task: str, runs: int) -> list[str]:
    run = _anchored(MANIFEST["pitfall"][pitfall]["run"])
    taken = [_explain(folder, run, True, "--task", task) for _ in range(runs)]
    seconds = median(sum(one["shrinking"]["seconds"] for one in found) for _, found in taken)
    found = taken[-1][1]
    minimal, shrinking = found[0], found[0]["shrinking"]
    # Shrinking that ran out of time has a note, and has not met the target however brief it was.
    met = seconds < SHRINK_TARGET and all("note" not in one["shrinking"] for one in found)
    return [
        f"`{pitfall}` in `{task}`",
        judged(str(len(found)), len(found) == 1),
        f"{shrinking['from_bytes']:,} to {minimal['stdin_bytes']:,}",
        minimal["stdin"].split()[0],
        f"{shrinking['tries']:,}",
        judged(duration(seconds), met),
        duration(median(whole for whole, _ in taken)),
    ]


def _wrong_line(folder: Path, *flags: str) -> float:
    run = ["sh", "-c", f'"$@" | sed "{WRONG_LINE}s/$/0/"', "sh", *_anchored(REFERENCE.words)]
    selection = ("--task", "range-queries", "--case", "max")
    seconds, found = _explain(folder, run, False, *selection, *flags)
    lines = [minimal["difference"]["line"] for minimal in found]
    require(lines == [WRONG_LINE], f"the lines {lines} were reported, not line {WRONG_LINE}")
    return seconds


def measure(session: Session) -> str:
    folder, runs = session.scratch, session.runs
    counts = ["Divergences, 1", "Bytes", "Coins", "Tries"]
    each = [_shrinking(folder, pitfall, task, runs) for pitfall, task in PITFALLS.items()]
    shrunk = table(["Pitfall", *counts, f"Shrinking, under {SHRINK_TARGET} s", "Whole run"], each)
    names = ", ".join(f"`{name}`" for name in PITFALLS)
    session.target(f"Divergences of {names}", "1", *(row[1] for row in each))
    session.target("Their shrinking", f"< {SHRINK_TARGET} s", *(row[-2] for row in each))
    # Untimed: it puts the large input in the cache.
    _wrong_line(folder, "--no-shrink")
    unshrunk = median(_wrong_line(folder, "--no-shrink") for _ in range(runs))
    budget = ["--shrink-time", "1s"] if session.quick else []
    rows = [
        ["With `--no-shrink`", duration(unshrunk)],
        ["With shrinking", duration(_wrong_line(folder, *budget))],
    ]
    what = "One wrong line in a million, without and with shrinking"
    session.target(what, "", *(row[1] for row in rows))
    return f"{shrunk}\n\n{table(['One wrong line in a million', 'Whole run'], rows)}"

"""Plants the bugs of games.toml, one at a time, in a copy of the game suite's ports."""

import json
import shutil
import sys
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from tools.measure.command import ROOT, Command, require
from tools.measure.markdown import table
from tools.measure.suite import MANIFEST, write_suite

from .runs import read_divergence
from .suspects import Ranks, ranks_of_line

FOLDER = ROOT / "build/planted/games"
PORTS = ("go", "java", "python")


def _copy_suite(conform: Command) -> None:
    """The reference is the checkout's own, and only the ports are copied."""
    conform.plus("exec", MANIFEST["reference"], "--serve").run()
    for name in (*PORTS, "scripts"):
        shutil.rmtree(FOLDER / name, ignore_errors=True)
        shutil.copytree(ROOT / name, FOLDER / name, ignore=shutil.ignore_patterns("target"))

    def anchored(entry: Mapping[str, list[str]]) -> dict[str, list[str]]:
        return {"run": [str(ROOT / entry["run"][0]), *entry["run"][1:]]}

    reference = {**anchored(MANIFEST["impl"][MANIFEST["reference"]]), "serve": True}
    keys = {
        "vectors": str(ROOT / MANIFEST["vectors"]),
        "reference": "reference",
        "generator": anchored(MANIFEST["generator"]),
        "impl": {"reference": reference, **{name: MANIFEST["impl"][name] for name in PORTS}},
    }
    write_suite(FOLDER, keys)


def _plant(conform: Command, bug: Mapping[str, str]) -> tuple[int, Ranks]:
    """The line of the bug, and its figures."""
    file, port = FOLDER / bug["file"], bug["file"].split("/")[0]
    text = file.read_text(encoding="utf-8")
    require(text.count(bug["old"]) == 1, f"{bug['file']} should hold {bug['old']!r} once")
    line = text[: text.index(bug["old"])].count("\n") + 1
    print(f"Measuring {bug['file']}:{line}", file=sys.stderr)
    file.write_text(text.replace(bug["old"], bug["new"]), encoding="utf-8")
    run = conform.plus("run", "--impl", port, "--task", bug["task"], "--json", "record.json")
    report = replace(run, folder=FOLDER).run(exit_code=1).stdout
    (FOLDER / "build" / f"{file.name}-{line}.txt").write_bytes(report)
    file.write_text(text, encoding="utf-8")
    first = json.loads((FOLDER / "record.json").read_bytes())["divergences"][0]
    return line, ranks_of_line(bug["file"], line, read_divergence(first).suspects)


def measure(conform: Command) -> str:
    _copy_suite(conform)
    bugs = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["bug"]
    rows, total = [], Ranks()
    for bug in bugs:
        line, one = _plant(conform, bug)
        total += one
        counts = (one.first, one.top_five, one.wrong)
        rows.append([f"{bug['file']}:{line}", *("yes" if count else "" for count in counts)])
    rows.append([f"**{total.shown} bugs**", *map(str, (total.first, total.top_five, total.wrong))])
    return table(["Planted line", "First", "Top five", "Wrong list"], rows)

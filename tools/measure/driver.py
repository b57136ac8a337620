"""The command line of a driver: runs sections, prints them, and writes the gist into a page."""

import argparse
import shutil
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from . import machine
from .command import ROOT, MeasurementError, require
from .markdown import block, rows_of, table, with_block
from .suite import build_programs

TARGETS = ["Section", "Measure", "Target", "Measured"]


@dataclass(frozen=True)
class Session:
    """What a section is given. The page gets only what it passes to `show` and `target`."""

    quick: bool
    scratch: Path
    """An empty folder, which is removed afterwards."""
    images: Path
    """Files left here are kept with the section's tables."""
    shown: list[str] = field(default_factory=list)
    targets: list[list[str]] = field(default_factory=list)

    def show(self, text: str) -> str:
        self.shown.append(text)
        return text

    def target(self, measure: str, target: str, *measured: str) -> None:
        """Adds a row to the page's one table of targets."""
        self.targets.append([measure, target, "; ".join(measured)])

    @property
    def runs(self) -> int:
        """How many runs a time is the median of, unless a section needs more."""
        return 1 if self.quick else 3


Section = Callable[[Session], str]


def main(name: str, page: str, sections: Mapping[str, Section]) -> int:
    parser = argparse.ArgumentParser(
        prog=f"python -m tools.{name}",
        description=f"Takes the figures of {page}, prints them and keeps them in build/{name}.",
    )
    parser.add_argument(
        "--only", nargs="+", choices=sections, default=list(sections), help="run these sections"
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="try the driver out, on small sizes")
    mode.add_argument("--update-docs", action="store_true", help=f"rewrite the tables of {page}")
    options = parser.parse_args()

    chosen = {title: section for title, section in sections.items() if title in options.only}
    output = ROOT / "build" / name
    try:
        build_programs()
        text, hardware = (ROOT / page).read_text(encoding="utf-8"), machine.describe()
        if options.update_docs and len(chosen) < len(sections):
            require(
                block(text, "machine") == hardware,
                f"the rest of {page} was not measured on this machine: leave out --only",
            )
        print(hardware, flush=True)
        sessions = _measure(chosen, output, options.quick)
        if options.update_docs:
            text = with_block((ROOT / page).read_text(encoding="utf-8"), "machine", hardware)
            (ROOT / page).write_text(published(text, list(sections), sessions), encoding="utf-8")
            shutil.copytree(output / "images", (ROOT / page).parent / "images", dirs_exist_ok=True)
    except (MeasurementError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _measure(sections: Mapping[str, Section], output: Path, quick: bool) -> dict[str, Session]:
    shutil.rmtree(output, ignore_errors=True)
    (output / "images").mkdir(parents=True)
    sessions = {}
    for title, section in sections.items():
        print(f"\n## {title}\n", flush=True)
        began = perf_counter()
        with TemporaryDirectory(dir=output) as scratch:
            sessions[title] = Session(quick, Path(scratch), output / "images")
            text = section(sessions[title])
        if quick:
            text += "\n\nThese figures come from --quick, and mean little."
        (output / f"{title}.md").write_text(text + "\n", encoding="utf-8")
        print(f"{text}\n\n(measured in {perf_counter() - began:.0f} s)", flush=True)
    return sessions


def published(page: str, titles: list[str], sessions: Mapping[str, Session]) -> str:
    """The page with these sections' figures. Those of the other sections stay."""
    for title, session in sessions.items():
        if session.shown:
            page = with_block(page, title, "\n\n".join(session.shown))
    rows = [[title, *row] for title, session in sessions.items() for row in session.targets]
    if not rows:
        return page
    rows += [row for row in rows_of(block(page, "targets")) if row[0] not in sessions]
    rows.sort(key=lambda row: titles.index(row[0]))
    return with_block(page, "targets", table(TARGETS, rows, labels=len(TARGETS)))

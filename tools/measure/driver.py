"""The command line of a driver: runs sections, prints them, and writes them into a page."""

import argparse
import shutil
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from . import machine
from .command import ROOT, MeasurementError, require
from .markdown import block, with_block
from .suite import build_programs


@dataclass(frozen=True)
class Session:
    """What a section is given."""

    quick: bool
    scratch: Path
    """An empty folder, which is removed afterwards."""
    images: Path
    """Files left here are kept with the section's tables."""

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
        blocks = {"machine": machine.describe()}
        if options.update_docs and len(chosen) < len(sections):
            require(
                block((ROOT / page).read_text(encoding="utf-8"), "machine") == blocks["machine"],
                f"the rest of {page} was not measured on this machine: leave out --only",
            )
        print(blocks["machine"], flush=True)
        blocks |= _measure(chosen, output, options.quick)
        if options.update_docs:
            _publish(blocks, output / "images", ROOT / page)
    except (MeasurementError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _measure(sections: Mapping[str, Section], output: Path, quick: bool) -> dict[str, str]:
    shutil.rmtree(output, ignore_errors=True)
    (output / "images").mkdir(parents=True)
    blocks = {}
    for title, section in sections.items():
        print(f"\n## {title}\n", flush=True)
        began = perf_counter()
        with TemporaryDirectory(dir=output) as scratch:
            text = section(Session(quick, Path(scratch), output / "images"))
        if quick:
            text += "\n\nThese figures come from --quick, and mean little."
        blocks[title] = text
        (output / f"{title}.md").write_text(text + "\n", encoding="utf-8")
        print(f"{text}\n\n(measured in {perf_counter() - began:.0f} s)", flush=True)
    return blocks


def _publish(blocks: Mapping[str, str], images: Path, page: Path) -> None:
    text = page.read_text(encoding="utf-8")
    for title, figures in blocks.items():
        text = with_block(text, title, figures)
    page.write_text(text, encoding="utf-8")
    shutil.copytree(images, page.parent / "images", dirs_exist_ok=True)

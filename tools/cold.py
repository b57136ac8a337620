"""Times make targets in fresh clones of two revisions, one after the other.

Each target gets a clone and a Go build cache of its own, so nothing compiled is reused. Downloads
are: the caches of Cargo, Maven and pip stay as they are. Run it on a quiet machine.
"""

import argparse
import os
import resource
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from .measure import markdown
from .measure.command import ROOT, MeasurementError, command

TARGETS = ("conformance", "test", "vectors")


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(revision: str, targets: list[str]) -> list[Cost]:
    """The cost of each target, made in this order in one fresh clone."""
    commit = command("git", "rev-parse", "--verify", f"{revision}^{{commit}}").run().text.strip()
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder, "clone")
        command("git", "clone", "--quiet", "--no-checkout", ROOT, clone).run()
        command("git", "-C", clone, "checkout", "--quiet", commit).run()
        make = replace(command("make"), folder=clone, env=os.environ | {"GOCACHE": f"{folder}/go"})
        for target in targets:
            print(f"{revision}: make {target} ... ", end="", file=sys.stderr, flush=True)
            before = _cpu_of_children()
            wall = make.plus(target).run().seconds
            costs.append(Cost(wall, _cpu_of_children() - before))
            print(markdown.duration(wall), file=sys.stderr)
    return costs


def _cells(old: float, new: float) -> list[str]:
    return [markdown.duration(old), markdown.duration(new), markdown.ratio(new / old)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m tools.cold", description=__doc__)
    parser.add_argument("old", help="the revision to compare with")
    parser.add_argument("new", nargs="?", default="HEAD", help="by default HEAD")
    parser.add_argument(
        "--target", action="append", help=f"repeat for several; by default {', '.join(TARGETS)}"
    )
    parser.add_argument(
        "--one-clone",
        action="store_true",
        help="make the targets in turn in one clone for each revision, as a newcomer would",
    )
    args = parser.parse_args()
    targets = args.target or list(TARGETS)
    rows = []
    for group in [targets] if args.one_clone else [[target] for target in targets]:
        for target, old, new in zip(group, measure(args.old, group), measure(args.new, group)):
            rows.append([f"make {target}", *_cells(old.wall, new.wall), *_cells(old.cpu, new.cpu)])
    header = ["Command", args.old, args.new, "Ratio", "CPU before", "CPU after", "Ratio"]
    print(markdown.table(header, rows))


if __name__ == "__main__":
    try:
        main()
    except MeasurementError as error:
        sys.exit(f"error: {error}")

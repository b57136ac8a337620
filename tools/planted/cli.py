"""The command line. The exit code is 0 if the figures could be measured, and otherwise 2."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from tools.measure.command import ROOT, MeasurementError, command, require

from . import games
from .catalog import SETS, Library, libraries
from .counting import Figures
from .race import race
from .report import LEGEND, details, figures_table
from .suspects import LEGEND as SUSPECTS_LEGEND
from .suspects import Ranks, ranks, ranks_table
from .trials import Bench
from .variants import variants_of

MODES = {"alone": Bench.alone, "together": Bench.together, "witnesses": Bench.witnesses}


def _parser(names: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="make planted",
        description="Plants model-written bugs in published libraries, and measures how conform"
        " groups the failures. Each run's suite and record stay in build/planted/LIBRARY/runs.",
    )
    add = parser.add_argument
    binary = ROOT / "target/release/conform"
    add("--conform", type=Path, default=binary, metavar="PATH", help="the binary to measure")
    add("--seed", type=int, default=1, help="the seed of each fuzz run (default: %(default)s)")
    add("--cases", type=int, default=10_000, help="inputs in each fuzz run (default: %(default)s)")
    add("--only", nargs="+", choices=names, metavar="LIBRARY", help=f"any of {', '.join(names)}")
    add("--set", choices=SETS, help="only the libraries of this set")
    add("--verbose", action="store_true", help="list each divergence, and the bugs that it shows")
    modes = parser.add_mutually_exclusive_group()
    for flag, mode, meaning in (
        ("--alone-only", "alone", "fuzz only the ports that have one bug"),
        ("--together-only", "together", "fuzz only the ports that have all the bugs"),
        ("--witnesses", "witnesses", "run the witnesses as stored cases, and do not fuzz"),
    ):
        modes.add_argument(flag, dest="modes", action="store_const", const=[mode], help=meaning)
    modes.add_argument(
        "--atheris", action="store_true", help="count the bugs that conform and Atheris each find"
    )
    add("--time", type=int, default=30, help="with --atheris: seconds a run (default: %(default)s)")
    add("--seeds", type=int, nargs="+", default=[1, 2, 3], help="with --atheris (default: 1 2 3)")
    games_help = "plant ten bugs in the game suite's ports, and measure only their suspects"
    modes.add_argument("--games", action="store_true", help=games_help)
    parser.set_defaults(modes=["alone", "together"])
    return parser


def _measure(chosen: Sequence[Library], options: argparse.Namespace) -> None:
    require(bool(chosen), "no library is in both --only and --set")
    conform = command(options.conform.resolve())
    if options.atheris:
        race(chosen, conform, options.seeds, options.time)
        return
    if options.games:
        print(games.measure(conform))
        return
    results: dict[str, list[tuple[Library, Figures]]] = {mode: [] for mode in options.modes}
    ranked: dict[str, list[tuple[Library, Ranks]]] = {mode: [] for mode in options.modes}
    for library in chosen:
        print(f"Measuring {library.name} ({library.package} {library.version})", file=sys.stderr)
        bench = Bench(library, variants_of(library, conform), conform, options.seed, options.cases)
        for mode in options.modes:
            total = Figures()
            for trial in MODES[mode](bench):
                total += trial.figures
                own = ranks(library.bugs, trial.attribution, trial.run.divergences)
                ranked[mode].append((library, own))
                for warning in trial.run.warnings:
                    print(f"warning: {trial.folder.name}: {warning}", file=sys.stderr)
                if options.verbose:
                    print(*details(library, trial), sep="\n", end="\n\n", flush=True)
            results[mode].append((library, total))
    for mode, rows in results.items():
        print(figures_table(mode, rows))
        print(ranks_table(ranked[mode]))
    if options.modes != ["witnesses"]:
        print(f"Each fuzz run had --seed {options.seed} --cases {options.cases}.")
    print(LEGEND, SUSPECTS_LEGEND, sep="\n")


def main(arguments: Sequence[str]) -> int:
    known = libraries()
    options = _parser([library.name for library in known]).parse_args(arguments)
    chosen = [
        library
        for library in known
        if options.set in (None, library.set) and (not options.only or library.name in options.only)
    ]
    try:
        _measure(chosen, options)
    except FileNotFoundError as error:
        print(f"error: {error.filename} is missing", file=sys.stderr)
        return 2
    except (MeasurementError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0

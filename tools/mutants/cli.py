"""The command line and the report."""

import argparse
import fcntl
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path

from tools.measure.markdown import table

from .errors import MutantsError
from .languages import LANGUAGES, Language
from .reasons import Score, read_reasons, score
from .runner import Runner
from .vectors import read_groups

SCRATCH = "build/mutants"
HEADER = [
    *("Language", "Mutants", "Do not compile", "Never called"),
    *("Caught", "Survive, with a reason", "Survive, without"),
]


def _parse(arguments: Sequence[str], languages: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="make mutants",
        description="Plant one-token bugs in a copy of each solver, and run the vectors on them.",
        epilog="Exits 1 if a survivor has no recorded reason or a reason has no survivor, and 2 if "
        "the run could not be made. Results are kept in build/mutants, which is safe to delete.",
    )
    parser.add_argument("--language", action="append", choices=languages, help="only these")
    parser.add_argument("--file", action="append", metavar="TEXT", help="only paths that hold it")
    return parser.parse_args(arguments)


def _print_findings(language: Language, result: Score) -> None:
    reasons_file = f"tools/mutants/reasons/{language.name}.toml"
    for mutant in result.unexplained:
        print(f"SURVIVED {language.source_folder}/{mutant.file}:{mutant.line_number}")
        print(f"  {mutant.name}")
    if result.unexplained:
        print(f"Add a case that catches each, or say in {reasons_file} why no input can.\n")
    for name in result.stale:
        print(f"STALE {name}")
    if result.stale:
        print(f"These match no survivor. Update or remove them in {reasons_file}.\n")


def _row(name: str, result: Score) -> list[str]:
    counts = [result.not_compiled, result.never_called, result.caught, result.explained]
    counts.append(len(result.unexplained))
    return [name, *(f"{count:,}" for count in [sum(counts), *counts])]


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Two runs in one folder would judge each other's mutants, and keep the wrong results."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise MutantsError(f"another run is using {folder}") from None
        yield


def _run(root: Path, languages: Sequence[Language], patterns: Sequence[str]) -> int:
    generator = root / "target/release/gamedp"
    paths = sorted((root / "vectors").glob("*.json"))
    groups = {path.stem: read_groups(path, generator) for path in paths}
    scores = {}
    for language in languages:

        def is_selected(file: str, folder: str = language.source_folder) -> bool:
            return any(fnmatch(f"{folder}/{file}", f"*{pattern}*") for pattern in patterns)

        reasons = read_reasons(root / f"tools/mutants/reasons/{language.name}.toml")
        runner = Runner(language, groups, root, root / SCRATCH)
        mutants = [mutant for mutant in runner.mutants if is_selected(mutant.file)]
        if mutants:
            print(f"{language.name}: {len(mutants):,} mutants", flush=True)
            scores[language.name] = score(runner.run(mutants), reasons, is_selected)
            _print_findings(language, scores[language.name])
    if not scores:
        raise MutantsError(f"no solver file with a mutant matches {' or '.join(patterns)}")
    print(table(HEADER, [_row(name, result) for name, result in scores.items()]))
    return int(any(result.unexplained or result.stale for result in scores.values()))


def main(
    arguments: Sequence[str], root: Path, languages: Mapping[str, Language] = LANGUAGES
) -> int:
    options = _parse(arguments, list(languages))
    chosen = [languages[name] for name in dict.fromkeys(options.language or languages)]
    try:
        with _locked(root / SCRATCH):
            return _run(root, chosen, options.file or ["*"])
    except (MutantsError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nInterrupted. The next run goes on from here.", file=sys.stderr)
        return 130

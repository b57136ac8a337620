"""The tables of figures, and the list of a trial's divergences."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tools.measure.command import ROOT
from tools.measure.markdown import table

from .catalog import SETS, Library
from .counting import Figures
from .trials import Trial

TITLES = {
    "alone": "Each bug alone",
    "together": "All of a library's bugs together",
    "witnesses": "All of a library's bugs together, on the witnesses",
}

LEGEND = """\
A divergence shows a bug if the port with only that bug fails its minimal input.
Found: some input of the run failed both the run's port and the port with only that bug.
  Inputs that conform tried while shrinking count too.
Hidden: the bug was found, and no divergence shows it.
In shrinking: those of the hidden bugs that only shrinking met, and no case. For fuzzing, the
  cases are the inputs that a second run with --no-shrink also tried.
Stray: divergences that show no bug. They are counted among the divergences."""


def _cells(figures: Figures) -> list[str]:
    each = f"{figures.divergences / figures.found:.2f}" if figures.found else "-"
    counts = (figures.hidden, figures.hidden_in_shrinking, figures.stray)
    found = f"{figures.found} of {figures.planted}"
    return [found, str(figures.divergences), each, *map(str, counts)]


def figures_table(mode: str, results: Sequence[tuple[Library, Figures]]) -> str:
    rows = []
    for name in SETS:
        members = [(library, figures) for library, figures in results if library.set == name]
        rows += [[library.name, library.language, *_cells(figures)] for library, figures in members]
        if members:
            total = sum((figures for _, figures in members), Figures())
            rows.append([f"**{name}**", "", *_cells(total)])
    header = ["Library", "Language", "Found", "Divergences", "For each bug found"]
    header += ["Hidden", "In shrinking", "Stray"]
    return f"## {TITLES[mode]}\n\n{table(header, rows, labels=2)}\n"


def details(library: Library, trial: Trial) -> Iterator[str]:
    def quoted(stdin: bytes) -> str:
        if library.binary:
            return f"[{stdin.hex(' ')}]"
        return repr(stdin.decode(errors="surrogateescape"))

    yield str(trial.folder.relative_to(ROOT))
    for divergence in trial.run.divergences:
        bugs = ", ".join(trial.attribution.shown_by(divergence.minimal)) or "no bug"
        parts = [f"{quoted(divergence.minimal)} shows {bugs}", f"cases {divergence.cases}"]
        if divergence.passing is not None:
            parts.append(f"passing {quoted(divergence.passing)}")
        if divergence.trigger:
            parts.append(f"trigger {divergence.trigger}")
        if divergence.suspects:
            places = (f"{Path(file).name}:{line}" for file, line in divergence.suspects)
            parts.append(f"suspects {' '.join(places)}")
        yield "  " + " | ".join(parts)
    minimals = [divergence.minimal for divergence in trial.run.divergences]
    for bug in sorted(trial.attribution.hidden(trial.run.inputs, minimals)):
        failing = trial.attribution.bug_fails[bug] & trial.attribution.port_fails
        shortest = min(failing, key=lambda stdin: (len(stdin), stdin))
        yield f"  hidden: {bug} | inputs {len(failing)} | shortest {quoted(shortest)}"

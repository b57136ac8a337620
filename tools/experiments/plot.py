"""Draws the crossover experiment. The same timings always give the same bytes."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, NullLocator, StrMethodFormatter

from .timing import Timing, crossover_size, model

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#d55e00", "#56b4e9", "#009e73", "#cc79a7")
SETTINGS = {
    "svg.hashsalt": "crossover",
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
}


def draw(timings: Mapping[str, Sequence[Timing]], path: Path) -> None:
    with style.context(["default", SETTINGS]):
        _figure(timings).savefig(path, metadata={"Date": None, "Creator": None})


def _figure(timings: Mapping[str, Sequence[Timing]]) -> Figure:
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    times, advantages = figure.subplots(1, 2)
    for (name, series), colour in zip(timings.items(), COLOURS, strict=True):
        sizes = [timing.n for timing in series]
        times.plot(sizes, [timing.recursion for timing in series], color=colour, label=name)
        times.plot(sizes, [timing.table for timing in series], "--", color=colour)
        least = crossover_size(series)
        label = f"{name}: wins from n = {least}" if least else name
        advantages.plot(sizes, [t.advantage for t in series], ".-", color=colour, label=label)
    every_size = range(1, max(sizes) + 1)
    advantages.plot(every_size, [model(n) for n in every_size], "k:", label="2ⁿ / n²")
    advantages.axhline(1, color="grey", linewidth=0.8)

    times.set(title="One solve: recursion (solid) and table (dashed)", yscale="log")
    times.yaxis.set_major_formatter(EngFormatter(unit="s"))
    advantages.set(title="The table's advantage", yscale="log")
    advantages.yaxis.set_major_formatter(StrMethodFormatter("{x:,g}\N{MULTIPLICATION SIGN}"))
    for axes in times, advantages:
        axes.set_xlabel("coins, n")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5]))
        axes.yaxis.set_minor_locator(NullLocator())
        axes.legend(loc="upper left")
    return figure

"""Figures as Markdown that also reads well in a terminal, and their places in a page."""

from collections.abc import Iterable, Sequence
from math import floor, log10

from .command import require

TIMES = "\N{MULTIPLICATION SIGN}"


def number(value: float) -> str:
    """Three significant digits, and no exponent."""
    if value == 0:
        return "0"
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.{max(0, 2 - floor(log10(abs(rounded))))}f}"


def ratio(value: float) -> str:
    return number(value) + TIMES


def duration(seconds: float) -> str:
    for unit, scale in ("s", 1.0), ("ms", 1e-3), ("µs", 1e-6):
        if abs(seconds) >= 0.9995 * scale:
            return f"{number(seconds / scale)} {unit}"
    return f"{number(seconds * 1e9)} ns"


def megabytes(size: float) -> str:
    return f"{number(size / 1e6)} MB"


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def judged(figure: str, met: bool) -> str:
    return f"{figure}, {verdict(met)}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1) -> str:
    """The first `labels` columns are aligned left, and the others right."""
    lines = [header, *rows]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    rule = ["-" * (width - 1) + ("-" if at < labels else ":") for at, width in enumerate(widths)]
    lines.insert(1, rule)

    def padded(at: int, cell: str) -> str:
        return cell.ljust(widths[at]) if at < labels else cell.rjust(widths[at])

    return "\n".join(
        f"| {' | '.join(padded(at, cell) for at, cell in enumerate(line))} |" for line in lines
    )


def rows_of(text: str) -> list[list[str]]:
    """The rows that `table` was given."""
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines()[2:]]


def _split(page: str, name: str) -> tuple[str, str, str]:
    begin, end = f"<!-- begin {name} -->\n", f"<!-- end {name} -->\n"
    before, _, rest = page.partition(begin)
    inside, found, after = rest.partition(end)
    require(bool(found), f"the page has no place between {begin.strip()} and {end.strip()}")
    return before + begin, inside, end + after


def block(page: str, name: str) -> str:
    """What stands between the page's two markers of this name."""
    return _split(page, name)[1].strip()


def with_block(page: str, name: str, text: str) -> str:
    before, _, after = _split(page, name)
    return f"{before}\n{text}\n\n{after}"

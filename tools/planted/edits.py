"""An edit to one line of a library, which holds none of the library's own text."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.measure.command import require


@dataclass(frozen=True)
class Edit:
    """Lines and columns count from 1, the columns in bytes. The column `end` is not replaced."""

    file: str
    line: int
    start: int
    end: int
    text: str

    def applied_to(self, source: bytes) -> bytes:
        """The source with this edit. Every line keeps its number."""
        place = f"{self.file}:{self.line}"
        lines = source.split(b"\n")
        require("\n" not in self.text, f"the edit of {place} adds a line")
        require(1 <= self.line <= len(lines), f"there is no line {place}")
        old = lines[self.line - 1]
        require(1 <= self.start <= self.end <= len(old) + 1, f"{place} has no such columns")
        new = old[: self.start - 1] + self.text.encode() + old[self.end - 1 :]
        require(new != old, f"the edit of {place} changes nothing")
        lines[self.line - 1] = new
        return b"\n".join(lines)


def apply_edits(folder: Path, edits: Sequence[Edit]) -> None:
    places = {(edit.file, edit.line) for edit in edits}
    require(len(places) == len(edits), "two edits share a line, so one would move the other")
    for edit in edits:
        path = folder / edit.file
        require(path.is_file(), f"the library has no file {edit.file}")
        path.write_bytes(edit.applied_to(path.read_bytes()))

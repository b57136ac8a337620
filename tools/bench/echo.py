"""A serving program that costs next to nothing, for the sections that time the harness alone."""

from pathlib import Path

from tools.measure.command import ROOT, command

SOURCE = ROOT / "tools/bench/loops/echo.go"
MARK = "!"
"""The wrong program fails exactly the inputs that start with this."""


class Echo:
    """Manifest tables for a program that answers each input with itself, and for a wrong one."""

    def __init__(self, folder: Path) -> None:
        binary = str(folder / "echo")
        command("go", "build", "-o", binary, SOURCE).run()
        self.right = {"run": [binary], "serve": True}
        self.wrong = {"run": [binary, "--wrong"], "serve": True}

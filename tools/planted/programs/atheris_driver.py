"""Usage: atheris_driver.py PRISTINE PORT FOUND [LIBFUZZER ARGUMENTS...]

Fuzzes the two variants in those folders against each other. Atheris instruments both. Each input
on which they differ is appended to the file FOUND as a line of hex, and the run goes on.
"""

import importlib
import sys
from pathlib import Path
from types import ModuleType

import atheris  # type: ignore[import-untyped]


def load(folder: Path) -> ModuleType:
    """Imports the variant's solver and forgets its modules, as the other has the same names."""
    sys.path[:0] = [str(folder), str(folder / "library")]
    with atheris.instrument_imports():
        solver = importlib.import_module("solver")
    del sys.path[:2]
    for name, module in list(sys.modules.items()):
        if Path(getattr(module, "__file__", None) or "/").is_relative_to(folder):
            del sys.modules[name]
    return solver


def answer(solver: ModuleType, data: bytes) -> tuple[int, object]:
    try:
        return 0, solver.solve(data)
    except solver.REJECTIONS:
        return 2, None
    except Exception:
        return 1, None


def main() -> None:
    # With these, Atheris learns from regular expressions and from `startswith` and `endswith`.
    atheris.enabled_hooks.add("RegEx")
    atheris.enabled_hooks.add("str")
    pristine, port = (load(Path(folder)) for folder in sys.argv[1:3])
    with open(sys.argv[3], "ab", 0) as found:

        def compare(data: bytes) -> None:
            if answer(pristine, data) != answer(port, data):
                found.write(f"{data.hex()}\n".encode())

        atheris.Setup([sys.argv[0], *sys.argv[4:]], compare)
        atheris.Fuzz()


if __name__ == "__main__":
    main()

"""Runs a script, or a module after -m, and writes the lines that it runs as LCOV."""

from __future__ import annotations

import atexit
import dis
import os
import runpy
import sys
import threading
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any

LCOV = os.environ.pop("CONFORM_LCOV")
WANTS_UNREACHED = os.environ.pop("CONFORM_LCOV_UNREACHED") == "true"
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
# These are this file, and the import hooks that Python loads as it starts.
LOADED = {getattr(module, "__file__", None) for module in list(sys.modules.values())}

# For each function of the user's that has been called: its lines, and those still to be seen.
functions: dict[tuple[str, CodeType], tuple[frozenset[int], set[int]]] = {}
called: set[tuple[str, CodeType]] = set()
is_counted: dict[str, bool] = {}


def lines_of(code: CodeType) -> frozenset[int]:
    """A function's `def` line is left out, as it runs with the code around the function."""
    lines = frozenset(line for _, line in dis.findlinestarts(code) if line)
    return lines if code.co_name == "<module>" else lines - {code.co_firstlineno} or lines


def on_call(frame: FrameType, _event: str, _argument: object) -> Callable[..., Any] | None:
    file = frame.f_code.co_filename
    if file not in is_counted:
        is_pythons = file.startswith(STANDARD_LIBRARY) and "-packages" + os.sep not in file
        is_counted[file] = not is_pythons and file not in LOADED and os.path.isfile(file)
    if not is_counted[file]:
        return None
    key = (file, frame.f_code)
    if key not in functions:
        lines = lines_of(frame.f_code)
        functions[key] = (lines, set(lines))
    called.add(key)
    unseen = functions[key][1]

    def on_line(frame: FrameType, event: str, _argument: object) -> Callable[..., Any]:
        if event == "line":
            unseen.discard(frame.f_lineno)
            # A loop runs at nearly full speed once it has nothing new to show.
            if not unseen:
                frame.f_trace_lines = False
        return on_line

    return on_line if unseen else None


def nested_lines(code: CodeType) -> Iterator[int]:
    yield from lines_of(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_lines(constant)


def all_lines() -> dict[str, dict[int, int]]:
    """The lines of the files that ran, and of the other modules of their packages."""
    files = {file for file, _ in functions}
    for package in [os.path.dirname(file) for file in files if file.endswith("__init__.py")]:
        names = [name for name in os.listdir(package) if name.endswith(".py")]
        files.update(os.path.join(package, name) for name in names)
    counts = {}
    for file in files:
        try:
            with open(file, "rb") as source:
                counts[file] = dict.fromkeys(nested_lines(compile(source.read(), file, "exec")), 0)
        except (OSError, SyntaxError, ValueError):
            continue
    return counts


def write_part() -> None:
    sys.settrace(None)
    counts = all_lines() if WANTS_UNREACHED else {}
    while called:
        key = called.pop()
        lines, unseen = functions[key]
        counts.setdefault(key[0], {}).update(dict.fromkeys(lines - unseen, 1))
        unseen.update(lines)
    with open(LCOV, "a", encoding="utf-8", errors="surrogateescape") as lcov:
        lcov.write("TN:\n")
        for file, of_file in counts.items():
            rows = "".join(f"DA:{line},{count}\n" for line, count in of_file.items())
            lcov.write(f"SF:{file}\n{rows}end_of_record\n")


def answer_cuts(folder: str) -> None:
    with open(f"{folder}/cut", "rb", 0) as cut, open(f"{folder}/done", "wb", 0) as done:
        while cut.read(1):
            write_part()
            done.write(b"!")


def main() -> None:
    folder, exit_at_once = os.path.dirname(LCOV), os._exit

    def write_and_exit(code: int) -> None:
        write_part()
        exit_at_once(code)

    if os.path.exists(f"{folder}/cut"):
        threading.Thread(target=answer_cuts, args=(folder,), daemon=True).start()
    atexit.register(write_part)
    setattr(os, "_exit", write_and_exit)  # noqa: B010
    is_module = sys.argv[1] == "-m"
    del sys.argv[: 2 if is_module else 1]
    sys.path[0] = os.getcwd() if is_module else os.path.dirname(os.path.realpath(sys.argv[0]))
    threading.settrace(on_call)
    sys.settrace(on_call)
    if is_module:
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(os.path.abspath(sys.argv[0]), run_name="__main__")


main()

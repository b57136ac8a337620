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


def lines_of(code: CodeType) -> frozenset[int]:
    """A function's `def` line is left out, as it runs with the code around the function."""
    lines = frozenset(line for _, line in dis.findlinestarts(code) if line)
    return lines if code.co_name == "<module>" else lines - {code.co_firstlineno} or lines


class Function:
    """A piece of code that has been called, and those of its lines that are still to be seen."""

    def __init__(self, code: CodeType) -> None:
        file = code.co_filename
        is_pythons = file.startswith(STANDARD_LIBRARY) and "-packages" + os.sep not in file
        is_counted = not is_pythons and file not in LOADED and os.path.isfile(file)
        self.code = code
        self.lines = lines_of(code) if is_counted else frozenset()
        self.unseen = set(self.lines)

    def on_line(self, frame: FrameType, event: str, _argument: object) -> Callable[..., Any]:
        if event == "line":
            self.unseen.discard(frame.f_lineno)
            # A loop runs at nearly full speed once it has nothing new to show.
            if not self.unseen:
                frame.f_trace_lines = False
        return self.on_line


# By the `id` of their code, which is much quicker to hash than the code is.
functions: dict[int, Function] = {}
called: set[Function] = set()


def on_call(frame: FrameType, _event: str, _argument: object) -> Callable[..., Any] | None:
    function = functions.get(id(frame.f_code))
    if function is None:
        function = functions[id(frame.f_code)] = Function(frame.f_code)
    if not function.unseen:
        return None
    called.add(function)
    return function.on_line


def nested_lines(code: CodeType) -> Iterator[int]:
    yield from lines_of(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_lines(constant)


def all_lines() -> dict[str, dict[int, int]]:
    """The lines of the files that ran, and of the other modules of their packages."""
    files = {one.code.co_filename for one in list(functions.values()) if one.lines}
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
        one = called.pop()
        counts.setdefault(one.code.co_filename, {}).update(dict.fromkeys(one.lines - one.unseen, 1))
        one.unseen.update(one.lines)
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

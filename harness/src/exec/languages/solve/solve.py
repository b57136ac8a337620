"""Starts the adapter on a file that holds `solve`: `python3 solve.py FILE [TASK]`.

With `--check` for the task, it only loads the file.
"""

import importlib
import os
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from types import ModuleType


def load(file: str) -> ModuleType:
    """Imports the file as a part of the package in which it lies, if there is one."""
    path = os.path.realpath(file)
    folder = top = os.path.dirname(path)
    names = [os.path.splitext(os.path.basename(path))[0].replace(".", "_")]
    while os.path.isfile(os.path.join(top, "__init__.py")) and os.path.basename(top).isidentifier():
        top, package = os.path.split(top)
        names.insert(0, package)
    sys.path[0] = top
    if top != folder:
        # This comes last, since a package's modules may be named as Python's own are.
        sys.path.append(folder)
        return importlib.import_module(".".join(names).removesuffix(".__init__"))
    if os.path.isfile(os.path.join(folder, "pyproject.toml")):
        sys.path.insert(1, os.path.join(folder, "src"))
    name = f"{names[0]}_port" if names[0] in sys.modules else names[0]
    loader = SourceFileLoader(name, path)
    spec = spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)
    return module


def main() -> int:
    sys.stdout = sys.stderr
    adapter = importlib.import_module("conform")
    # Nothing is written beside the user's files.
    sys.dont_write_bytecode = True
    file = sys.argv[1]
    del sys.argv[0]
    try:
        solve = getattr(load(file), "solve", None)
    except SystemExit:
        sys.exit(f"{file} exits while it is loaded, and should only define `solve(task, data)`")
    if not callable(solve):
        sys.exit(f"{file} has no function `solve(task, data)`")
    vars(adapter)["solve"] = solve
    return 0 if sys.argv[-1] == "--check" else int(adapter._main())


if __name__ == "__main__":
    sys.exit(main())

"""Tells whether a program needs the dependencies that are listed beside it.

Usage: `python3 needs_install.py "MODULE ..." DEPENDENCY_FILE...`. It prints "yes" if one of the
modules is missing, or comes from a distribution that one of the files names.
"""

import re
import sys
from importlib.util import find_spec
from pathlib import Path


def normalized(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def is_needed(modules: set[str], files: list[str]) -> bool:
    if not modules:
        return False
    if not all(map(find_spec, modules)):
        return True
    # This is slow to load, and most programs have been told by now.
    from importlib.metadata import packages_distributions

    text = " ".join(Path(file).read_text(errors="replace") for file in files)
    listed = set(map(normalized, re.findall(r"[\w.-]+", text)))
    owners = packages_distributions()
    return any(normalized(name) in listed for one in modules for name in owners.get(one, [one]))


if is_needed(set(sys.argv[1].split()) - sys.stdlib_module_names, sys.argv[2:]):
    print("yes")

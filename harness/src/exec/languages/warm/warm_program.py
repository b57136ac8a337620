"""Compiles a program for warm.py, and imports ahead of time what is safe to import."""

import _ast
import os
import sys

# The annotations' names are not imported at run time: every module makes each fork dearer.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType
    from typing import Any, NoReturn

# Importing one of these prints nothing, reads no input and keeps no reference to a standard stream.
SAFE_PACKAGES = {
    *("__future__", "abc", "array", "atexit", "base64", "binascii", "bisect", "calendar", "cmath"),
    *("codecs", "collections", "contextlib", "copy", "csv", "dataclasses", "datetime", "decimal"),
    *("difflib", "enum", "fileinput", "fractions", "functools", "gc", "graphlib", "hashlib"),
    *("heapq", "io", "itertools", "json", "math", "mmap", "numbers", "numpy", "operator", "os"),
    *("pathlib", "pprint", "queue", "random", "re", "resource", "statistics", "string", "struct"),
    *("sys", "textwrap", "threading", "time", "traceback", "types", "typing", "unicodedata"),
    *("argparse", "ast", "builtins", "timeit", "warnings", "zlib"),
}
# These safe packages use `random` or `threading`.
RANDOM_OR_THREADED = {"numpy", "queue", "random", "statistics", "threading"}
# A program that uses one of these names can see which modules are loaded, or change what an import
# finds or does.
IMPORT_NAMES = {"modules", "path", "meta_path", "path_hooks", "environ", "putenv", "__import__"}
# A program that uses one of these names can tell a fork from a fresh process, start a process
# unseen, or change the descriptors that all cases share.
DECLINED_NAMES = {
    *("orig_argv", "getppid", "_getframe", "_current_frames", "f_back", "inspect", "tracemalloc"),
    *("extract_stack", "format_stack", "print_stack", "walk_stack", "get_objects"),
    *("multiprocessing", "ProcessPoolExecutor", "set_blocking", "fcntl"),
}


def decline(reason: str) -> "NoReturn":
    """Ends the server, so that the harness uses fresh processes."""
    sys.exit(f"no warm start: {reason}")


def names_in(code: "CodeType") -> "Iterator[str]":
    """Yields the globals, attributes and imports that the code and its functions mention."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from names_in(constant)


def imports_in(node: object) -> "Iterator[str]":
    """Yields the modules that the import statements at or below `node` name."""
    if isinstance(node, _ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, _ast.ImportFrom):
        yield "." * node.level + (node.module or "")
    else:
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            children = getattr(node, field, None)
            for child in children if isinstance(children, list) else ():
                yield from imports_in(child)


def package_of(module: str) -> str:
    return module.partition(".")[0]


def is_safe(module: str) -> bool:
    return package_of(module) in SAFE_PACKAGES and not module.endswith("__main__")


class OwnModuleGuard:
    """A finder that declines a program whose own file would be imported ahead of time.

    For example, `fractions` imports `numbers`, and the user may have a numbers.py that reads stdin.
    """

    def __init__(self) -> None:
        self.folders = [sys.path[0], *filter(None, os.environ.get("PYTHONPATH", "").split(":"))]

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if path is None:
            spec = sys.modules["_frozen_importlib_external"].PathFinder.find_spec(
                name, self.folders
            )
            if spec and spec.origin:
                decline(f"{spec.origin} hides a module of the same name")


class Program:
    """The compiled file. Making one gives `sys.path` the program's folder."""

    def __init__(self, path: str) -> None:
        self.file = os.path.join(os.getcwd(), path)
        sys.path[0] = os.path.dirname(os.path.realpath(path))
        with open(path, "rb") as file:
            source = file.read()
        try:
            # Running a file refuses bad UTF-8 even in a comment, but compiling bytes may not.
            source.decode()
            tree: Any = compile(source, self.file, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
            self.code: CodeType = compile(tree, self.file, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError):
            decline("the program does not compile as UTF-8")
        self.statements: list[_ast.stmt] = tree.body
        self.names = set(names_in(self.code))
        self.imports = list(imports_in(tree))
        self.has_only_safe_imports = all(map(is_safe, self.imports))
        if used := self.names.union(map(package_of, self.imports)) & DECLINED_NAMES:
            decline(f"the program uses {min(used)}")

    def may_use_random_or_threads(self) -> bool:
        return (
            not self.has_only_safe_imports
            or not RANDOM_OR_THREADED.isdisjoint(map(package_of, self.imports))
            or not self.names.isdisjoint({*IMPORT_NAMES, "eval", "exec", "getattr"})
        )

    def leading_imports(self) -> "Iterator[str]":
        """Yields the safe modules that the program imports before it does anything else."""
        for statement in self.statements:
            if isinstance(statement, (_ast.Import, _ast.ImportFrom)):
                for module in imports_in(statement):
                    if not is_safe(module):
                        return
                    yield module
            elif not (isinstance(statement, _ast.Expr) and type(statement.value) is _ast.Constant):
                return

    def import_ahead(self) -> None:
        """Imports the leading modules, and the later ones too if the program cannot tell."""
        guard = OwnModuleGuard()
        sys.meta_path.insert(-1, guard)
        for module in self.leading_imports():
            self.try_import(module)
        if self.has_only_safe_imports and not self.names & IMPORT_NAMES:
            for module in self.imports:
                self.import_early(module)
        if "numpy" in sys.modules:
            # NumPy 2 loads these itself when they are first used.
            for part in self.names & {"fft", "random"}:
                self.try_import("numpy." + part)
        sys.meta_path.remove(guard)

    def import_early(self, module: str) -> None:
        """Imports a module that a case may import late, or never.

        That can add an attribute to a package. After `import os, json`, the expression `json.tool`
        fails unless something has imported it, so a program that could notice is declined.
        """
        before = set(sys.modules)
        self.try_import(package_of(module))
        own_parts = {name for name in sys.modules if package_of(name) == package_of(module)}
        self.try_import(module)
        for name in set(sys.modules) - before - own_parts:
            package, _, attribute = name.rpartition(".")
            is_reachable = package_of(package) in map(package_of, self.imports)
            if is_reachable and attribute in self.names:
                decline(f"the program may use {name} without importing it")

    @staticmethod
    def try_import(module: str) -> None:
        """Imports a module if there is one. If not, each case meets the error for itself."""
        try:
            __import__(module)
        except ModuleNotFoundError:
            return

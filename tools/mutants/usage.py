"""Works out which solver files each task uses, from the names that the files mention.

A name that matches by chance adds a file that the task does not need, which only costs time.
"""

from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from tree_sitter import Node

from .errors import MutantsError
from .mutate import text, tokens


def _provided_names(file: str, tree: Node) -> set[str]:
    """The names by which other files refer to this one."""
    path = PurePosixPath(file)
    if path.suffix != ".go":
        return {path.stem}
    if path.parent.name != "task":
        return {path.parent.name}
    # The files of one Go package use each other's declarations without naming the file.
    names: set[str] = set()
    nodes = list(tree.named_children)
    while nodes:
        node = nodes.pop()
        declared = node.children_by_field_name("name")
        names.update(map(text, declared))
        if not declared:
            nodes += node.named_children
    return names


def _task_file(task: str, files: Iterable[str]) -> str:
    """The task `stone-game-2` is in `stone_game_2.rs` or `StoneGame2.java`."""
    for file in files:
        if PurePosixPath(file).stem.replace("_", "").lower() == task.replace("-", ""):
            return file
    raise MutantsError(f"no solver file is named after the task {task}")


def files_by_task(tasks: Iterable[str], trees: Mapping[str, Node]) -> dict[str, set[str]]:
    provided = {file: _provided_names(file, tree) for file, tree in trees.items()}
    mentioned = {file: set(map(text, tokens(tree))) for file, tree in trees.items()}

    def reachable(start: str) -> set[str]:
        found, unread = {start}, [start]
        while unread:
            names = mentioned[unread.pop()]
            used = {file for file in trees if provided[file] & names} - found
            found |= used
            unread += used
        return found

    return {task: reachable(_task_file(task, trees)) for task in tasks}

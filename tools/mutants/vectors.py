"""Reads the golden cases, and puts each task's into groups from the cheapest to the costliest."""

import base64
import json
import subprocess
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from .errors import MutantsError

MAX_SMALL_SIZE = 2048

MAX_SLOW_BYTES = 1_000_000
"""A `slow` case with a longer input is left out, as one of those takes half a minute."""


@dataclass(frozen=True)
class Case:
    stdin: bytes
    exit_code: int
    stdout_sha256: str
    stderr: bytes | None
    fingerprint: str
    """It changes whenever the case's input or answer does."""


@dataclass(frozen=True)
class Group:
    """Cases that are sent to a program together."""

    task: str
    label: str
    size: int
    """A rough measure of the work, by which groups are ordered."""
    cases: tuple[Case, ...]


def _inline_bytes(stored: str | dict[str, str]) -> bytes:
    return stored.encode() if isinstance(stored, str) else base64.b64decode(stored["base64"])


def _stdin(task: str, entry: dict[str, Any], generator: Path) -> bytes:
    if "recipe" not in entry:
        return _inline_bytes(entry["stdin"])
    command = [str(generator), "generate", "recipe", task, entry["recipe"]]
    stdin = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout
    if sha256(stdin).hexdigest() != entry["stdin"]["sha256"]:
        raise MutantsError(f"{generator} does not rebuild the input of {task}/{entry['id']}")
    return stdin


def _case(task: str, entry: dict[str, Any], generator: Path) -> Case:
    stdout = entry["stdout"]
    is_hashed = isinstance(stdout, dict) and "sha256" in stdout
    content = json.dumps([entry.get(key) for key in ("stdin", "stdout", "stderr", "exit")])
    return Case(
        stdin=_stdin(task, entry, generator),
        exit_code=entry.get("exit", 0),
        stdout_sha256=stdout["sha256"] if is_hashed else sha256(_inline_bytes(stdout)).hexdigest(),
        stderr=_inline_bytes(entry["stderr"]) if "stderr" in entry else None,
        fingerprint=sha256(content.encode()).hexdigest()[:12],
    )


def _size(case: Case, tags: list[str]) -> int:
    """The length of the input, unless it is one large number or is known to be costly."""
    if "slow" in tags:
        return 2**62
    number = case.stdin.strip()
    is_one_number = case.exit_code == 0 and number.isdigit() and len(number) < 10
    size = int(number) if is_one_number else len(case.stdin)
    return size + MAX_SMALL_SIZE if "max" in tags else size


def read_groups(path: Path, generator: Path) -> list[Group]:
    """The examples, then all the other small cases, and then each large case by itself."""
    task = path.stem
    examples: list[Case] = []
    small: list[Case] = []
    large = []
    for entry in json.loads(path.read_text(encoding="utf-8-sig"))["cases"]:
        tags = entry.get("tags", [])
        if "slow" in tags and "recipe" in entry and entry["stdin"]["bytes"] > MAX_SLOW_BYTES:
            continue
        case = _case(task, entry, generator)
        size = _size(case, tags)
        if size > MAX_SMALL_SIZE:
            large.append(Group(task, entry["id"], size, (case,)))
        else:
            (examples if "example" in tags else small).append(case)
    return [
        Group(task, "examples", 0, tuple(examples)),
        Group(task, "small cases", 1, tuple(small)),
        *sorted(large, key=lambda group: group.size),
    ]

"""Runs a command, by default from the checkout's root, and times the whole of it."""

import os
import shlex
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from time import perf_counter

ROOT = Path(__file__).resolve().parents[2]


class MeasurementError(Exception):
    """A program did not do the work it was timed on, so no figure may be given."""


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise MeasurementError(complaint)


@dataclass(frozen=True)
class Finished:
    stdout: bytes
    seconds: float

    @property
    def text(self) -> str:
        return self.stdout.decode(errors="replace")


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    env: Mapping[str, str] = field(default_factory=lambda: dict(os.environ))
    folder: Path = ROOT

    def __str__(self) -> str:
        return shlex.join(self.words)

    def plus(self, *arguments: object) -> "Command":
        return replace(self, words=(*self.words, *map(str, arguments)))

    def start(self, stderr: int = subprocess.PIPE) -> "subprocess.Popen[bytes]":
        pipe = subprocess.PIPE
        return subprocess.Popen(
            self.words, cwd=self.folder, env=self.env, stdin=pipe, stdout=pipe, stderr=stderr
        )

    def finish(
        self, process: "subprocess.Popen[bytes]", stdin: bytes = b"", exit_code: int = 0
    ) -> bytes:
        """The stdout of a started process, which must end with this exit code."""
        stdout, stderr = process.communicate(stdin)
        if process.returncode != exit_code:
            said = (stdout[-2000:] + stderr[-2000:]).decode(errors="replace")
            raise MeasurementError(f"`{self}` exited {process.returncode}, not {exit_code}\n{said}")
        return stdout

    def run(self, stdin: bytes = b"", exit_code: int = 0) -> Finished:
        began = perf_counter()
        with self.start() as process:
            stdout = self.finish(process, stdin, exit_code)
        return Finished(stdout, perf_counter() - began)


def command(*words: object) -> Command:
    return Command(()).plus(*words)

"""Sends cases to a program over the `--serve` protocol, and stops at its first wrong reply.

Time limits are in CPU seconds, so a busy machine cannot make a correct program look stuck.
"""

import os
import re
import select
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from time import monotonic

import psutil

from .errors import MutantsError
from .vectors import Case, Group

REPLY_HEADER = re.compile(rb"(\d+) (\d+) (\d+)\n")
GREETING = b"conform 1\n"
CHUNK_BYTES = 1 << 16
POLL_SECONDS = 0.05
START_SECONDS = 10
MAX_MEMORY_BYTES = 2 << 30
MAX_WAIT_SECONDS = 900


@dataclass(frozen=True)
class Failure:
    kind: str
    suspects: Sequence[Case]
    """One of these fails. A program that dies may lose replies, so there can be several."""


class NoReplyError(Exception):
    """The program crashed or went over a limit. The message says which."""


class Worker:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        self._stdin, self._stdout = process.stdin.fileno(), process.stdout.fileno()
        os.set_blocking(self._stdin, False)
        self._process = psutil.Process(process.pid)
        self._unsent = memoryview(b"")
        self._received = bytearray()
        self._cpu_deadline = float(START_SECONDS)

    def cpu_seconds(self) -> float:
        times = self._process.cpu_times()
        return times.user + times.system

    def starts(self) -> bool:
        """Waits for the greeting. Call it once, before `run`."""
        try:
            return self._read(len(GREETING)) == GREETING
        except NoReplyError:
            return False

    def run(self, group: Group, cpu_limit: float) -> Failure | None:
        task = group.task.encode()
        requests = (b"%s %d\n%s" % (task, len(case.stdin), case.stdin) for case in group.cases)
        self._unsent = memoryview(b"".join(requests))
        self._cpu_deadline = self.cpu_seconds() + cpu_limit
        for position, case in enumerate(group.cases):
            try:
                if not self._next_reply_fits(case):
                    return Failure("wrong answer", [case])
            except NoReplyError as error:
                return Failure(str(error), group.cases[position:])
        return None

    def _next_reply_fits(self, case: Case) -> bool:
        while b"\n" not in self._received:
            self._exchange()
        header = REPLY_HEADER.fullmatch(self._read(self._received.index(b"\n") + 1))
        if header is None:
            return False
        stdout, stderr = self._read(int(header[2])), self._read(int(header[3]))
        return (
            int(header[1]) == case.exit_code
            and sha256(stdout).hexdigest() == case.stdout_sha256
            and case.stderr in (None, stderr)
        )

    def _read(self, count: int) -> bytes:
        while len(self._received) < count:
            self._exchange()
        data = bytes(self._received[:count])
        del self._received[:count]
        return data

    def _exchange(self) -> None:
        """Sends what the program will take, until it has written something."""
        give_up = monotonic() + MAX_WAIT_SECONDS
        while monotonic() < give_up:
            writers = [self._stdin] if self._unsent else []
            readable, writable, _ = select.select([self._stdout], writers, [], POLL_SECONDS)
            if readable:
                chunk = os.read(self._stdout, CHUNK_BYTES)
                if not chunk:
                    raise NoReplyError("crash")
                self._received += chunk
                return
            if writable:
                self._send()
            else:
                self._check_limits()
        raise MutantsError(f"a program neither replied nor used its time in {MAX_WAIT_SECONDS} s")

    def _send(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._stdin, self._unsent[:CHUNK_BYTES]) :]
        except BrokenPipeError:
            # The next read finds that the program has ended.
            self._unsent = memoryview(b"")

    def _check_limits(self) -> None:
        if self.cpu_seconds() > self._cpu_deadline:
            raise NoReplyError("time limit")
        if self._process.memory_info().rss > MAX_MEMORY_BYTES:
            raise NoReplyError("memory limit")


@contextmanager
def start(command: Sequence[str], folder: Path) -> Iterator[Worker]:
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, cwd=folder, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0
    ) as process:
        try:
            yield Worker(process)
        finally:
            process.kill()

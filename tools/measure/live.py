"""Follows the output of a command that runs until it is interrupted."""

import signal
import subprocess
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread
from time import perf_counter

from .command import Command, MeasurementError

PATIENCE = 180
SECONDS_TO_END = 10


@dataclass(frozen=True)
class Line:
    text: str
    arrived: float
    """On the clock of `perf_counter`."""


class Live:
    def __init__(self, name: str, output: Iterable[bytes]) -> None:
        self._name = name
        self._lines: SimpleQueue[Line | None] = SimpleQueue()
        self._recent: deque[str] = deque(maxlen=30)
        Thread(target=self._read, args=(output,), daemon=True).start()

    def _read(self, output: Iterable[bytes]) -> None:
        for line in output:
            self._lines.put(Line(line.decode(errors="replace").rstrip("\n"), perf_counter()))
        self._lines.put(None)

    def wait_for(self, start: str, patience: float = PATIENCE) -> Line:
        """The next line that starts so. The lines before it are passed over."""
        deadline = perf_counter() + patience
        try:
            while line := self._lines.get(timeout=max(0, deadline - perf_counter())):
                self._recent.append(line.text)
                if line.text.startswith(start):
                    return line
            complaint = f"ended before it printed `{start}`"
        except Empty:
            complaint = f"did not print `{start}` within {patience} s"
        raise MeasurementError("\n".join([f"`{self._name}` {complaint}", *self._recent]))


@contextmanager
def running(command: Command) -> Iterator[Live]:
    """Stdout and stderr are read as one. The command gets SIGINT at the end, and must then stop."""
    with command.start(stderr=subprocess.STDOUT) as process:
        assert process.stdout is not None
        try:
            yield Live(str(command), process.stdout)
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(SECONDS_TO_END)
            except subprocess.TimeoutExpired:
                process.kill()
                raise MeasurementError(f"`{command}` did not stop on SIGINT") from None

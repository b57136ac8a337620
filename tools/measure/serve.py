"""A client of the `--serve` protocol, which adds next to nothing to what it times."""

import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median
from time import perf_counter
from typing import IO

from .command import Command, MeasurementError, require
from .suite import REFERENCE, Case

GREETING = b"conform 1\n"
SUCCESS = re.compile(rb"0 (\d+) 0\n")
SAMPLES = 3


def requests(task: str, inputs: Iterable[bytes]) -> bytes:
    name = task.encode()
    return b"".join(b"%s %d\n%s" % (name, len(stdin), stdin) for stdin in inputs)


def replies(outputs: Iterable[bytes]) -> bytes:
    return b"".join(b"0 %d 0\n%s" % (len(stdout), stdout) for stdout in outputs)


def outputs(stream: bytes) -> Iterator[bytes]:
    """The stdout of each reply in all that a worker wrote. Each must be a success."""
    require(stream.startswith(GREETING), f"a worker greeted with {stream[:40]!r}")
    at = len(GREETING)
    while at < len(stream):
        header = SUCCESS.match(stream, at)
        if header is None:
            raise MeasurementError(f"a worker replied {stream[at : at + 200]!r}")
        at = header.end() + int(header[1])
        require(at <= len(stream), "a worker's last reply is cut short")
        yield stream[header.end() : at]


def answered(task: str, inputs: Sequence[bytes]) -> list[Case]:
    """The inputs with the reference's answers."""
    stream = REFERENCE.plus("--serve").run(requests(task, inputs)).stdout
    return [Case(*pair) for pair in zip(inputs, outputs(stream), strict=True)]


class Worker:
    def __init__(self, name: str, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        self._name, self._stdin, self._stdout = name, stdin, stdout
        require(stdout.read(len(GREETING)) == GREETING, f"`{name}` did not greet")

    def seconds(self, task: str, case: Case, shortest_sample: float) -> float:
        """The time of one warm request: a median of samples, after one more that is dropped."""
        request, reply = requests(task, [case.stdin]), replies([case.stdout])
        repeats = 1
        samples: list[float] = []
        while len(samples) <= SAMPLES:
            samples.append(self._exchange(task, request * repeats, reply * repeats))
            # An import or a JIT can make early samples long enough, and later ones too short.
            if samples[-1] < shortest_sample:
                repeats *= 2
                samples.clear()
        return median(samples[1:]) / repeats

    def _exchange(self, task: str, sent: bytes, wanted: bytes) -> float:
        with ThreadPoolExecutor(1) as sender:
            began = perf_counter()
            sender.submit(self._send, sent)
            # The first header is read alone: a wrong reply may be shorter than the right one.
            received = self._stdout.readline()
            if wanted.startswith(received):
                received += self._stdout.read(len(wanted) - len(received))
            seconds = perf_counter() - began
            if received != wanted:
                # This ends a worker that is still writing, and so frees the sender.
                self._stdout.close()
                raise MeasurementError(f"`{self._name}` answered {task} wrongly: {received[:80]!r}")
        return seconds

    def _send(self, data: bytes) -> None:
        self._stdin.write(data)
        self._stdin.flush()


@contextmanager
def serving(program: Command) -> Iterator[Worker]:
    with program.plus("--serve").start() as process:
        assert process.stdin is not None
        assert process.stdout is not None
        yield Worker(str(program), process.stdin, process.stdout)

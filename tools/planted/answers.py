"""Asks the programs directly, so that the benchmark takes none of its answers from conform."""

import io
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from tools.measure.command import Command, MeasurementError, require
from tools.measure.serve import GREETING, requests

TASK = "solve"
_HEADER = re.compile(rb"(\d+) (\d+) (\d+)\n")


@dataclass(frozen=True)
class Answer:
    """What the suites compare. The words of a rejection or a crash are no part of it."""

    exit_code: int
    stdout: bytes


def parse_replies(stream: bytes) -> Iterator[Answer]:
    replies = io.BytesIO(stream)
    require(replies.readline() == GREETING, f"a worker greeted with {stream[:40]!r}")
    while line := replies.readline():
        header = _HEADER.fullmatch(line)
        if header is None:
            raise MeasurementError(f"a worker replied {line[:200]!r}")
        exit_code, stdout_size, stderr_size = map(int, header.groups())
        body = replies.read(stdout_size + stderr_size)
        require(len(body) == stdout_size + stderr_size, "a worker's last reply is cut short")
        yield Answer(exit_code, body[:stdout_size])


def answers(program: Command, inputs: Collection[bytes]) -> dict[bytes, Answer]:
    if not inputs:
        return {}
    replies = list(parse_replies(program.plus("--serve").run(requests(TASK, inputs)).stdout))
    require(len(replies) == len(inputs), f"`{program}` did not answer every input")
    return dict(zip(inputs, replies))


def differing(
    program: Command, right: Mapping[bytes, Answer], inputs: Collection[bytes]
) -> set[bytes]:
    """Those of the inputs to which the program does not give the right answer."""
    return {stdin for stdin, answer in answers(program, inputs).items() if answer != right[stdin]}

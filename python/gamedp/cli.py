"""The command line: `gamedp TASK`, or `gamedp --serve`."""

import io
import sys

from gamedp.errors import InputError
from gamedp.registry import MAX_INPUT_BYTES, TASKS, run_task

STDIN, STDOUT = 0, 1
USAGE = "error: usage: gamedp TASK, or gamedp --serve\n"


def run_once(task: str, stdout: io.BufferedIOBase) -> int:
    name = task.encode(sys.getfilesystemencoding(), "surrogateescape")
    # An unknown task is refused without waiting for input.
    data = sys.stdin.buffer.read(MAX_INPUT_BYTES + 1) if name in TASKS else b""
    code, output, error = run_task(name, data if len(data) <= MAX_INPUT_BYTES else None)
    stdout.write(output.encode())
    sys.stderr.write(error)
    return code


def run_server(stdout: io.BufferedIOBase) -> int:
    from gamedp.serve import serve

    try:
        serve(io.FileIO(STDIN, closefd=False), stdout)
    except InputError as error:
        sys.stderr.write(str(error))
        return 2
    return 0


def main(arguments: list[str]) -> int:
    """Run the program and return its exit code."""
    if len(arguments) != 1:
        sys.stderr.write(USAGE)
        return 2
    try:
        # Unlike sys.stdout, this is closed here, where a failure to flush can be caught.
        with io.BufferedWriter(io.FileIO(STDOUT, "w", closefd=False), 1 << 16) as stdout:
            if arguments[0] == "--serve":
                return run_server(stdout)
            return run_once(arguments[0], stdout)
    except BrokenPipeError:
        return 1
    except OSError as error:
        sys.stderr.write(f"error: i/o: {error.strerror}\n")
        return 1

"""Serves an ordinary Python program: `python warm.py FILE [--with-task] --serve`.

The interpreter starts once, and each case runs in a fork of it. This file speaks the protocol,
warm_program.py prepares the program, and warm_case.py runs it in the fork. Whenever a case might
end otherwise than in a fresh process, the server exits without replying.
"""

import sys

FRESH_MODULES = set(sys.modules)

# ruff: noqa: E402
import gc
import io
import os
import select

import warm_case
from warm_program import Program, decline

OUTPUT_LIMIT = 64 << 20
# The harness looks at memory only now and then, and could miss a short burst. So a case that needs
# this much more than the server holds is left to a fresh process, whose peak is known exactly.
MEMORY_LIMIT = 64 << 20
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
POLL_MILLISECONDS = 10


def scratch_file() -> "tuple[int, int]":
    """Returns a reading and a writing descriptor for a new regular file that has no name."""
    folder = "/dev/shm" if os.access("/dev/shm", os.W_OK) else os.environ.get("TMPDIR", "/tmp")
    path = os.path.join(folder, "conform-" + os.urandom(8).hex())
    writer = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    reader = os.open(path, os.O_RDONLY)
    os.unlink(path)
    return reader, writer


def replace_stdin() -> int:
    """Makes stdin a regular file, and returns the descriptor that fills it."""
    reader, writer = scratch_file()
    os.dup2(reader, 0)
    os.close(reader)
    # The old object remembers that it was opened on a pipe, and would refuse to seek.
    raw = io.FileIO(0, "rb", closefd=False)
    raw.name = "<stdin>"
    stdin = io.TextIOWrapper(io.BufferedReader(raw), sys.stdin.encoding, sys.stdin.errors, "\n")
    vars(stdin)["mode"] = "r"
    vars(sys).update(stdin=stdin, __stdin__=stdin)
    return writer


def prepare(path: str) -> "tuple[Program, bytes]":
    """Returns the program and the compiler's warnings, which a fresh process prints every time."""
    reader, writer = scratch_file()
    stderr = os.dup(2)
    os.dup2(writer, 2)
    try:
        program = Program(path)
        sys.stderr.flush()
        warnings = os.read(reader, OUTPUT_LIMIT)
        program.import_ahead()
        sys.stderr.flush()
        if os.read(reader, 1):
            decline("an import prints a warning")
    finally:
        os.dup2(stderr, 2)
        for descriptor in (reader, writer, stderr):
            os.close(descriptor)
    return program, warnings


def collect(child: int, stdout: int, stderr: int) -> "tuple[int, bytes, bytes, int]":
    """Waits for a case, and returns its wait status, stdout, stderr and peak memory."""
    outputs = {stdout: bytearray(), stderr: bytearray()}
    poller = select.poll()
    poller.register(stdout, select.POLLIN)
    poller.register(stderr, select.POLLIN)
    open_pipes = 2
    while open_pipes:
        ready = poller.poll(POLL_MILLISECONDS)
        if not ready and os.waitpid(child, os.WNOHANG)[0]:
            decline("the program left a process running")
        for pipe, event in ready:
            if event != select.POLLHUP and (chunk := os.read(pipe, 1 << 16)):
                outputs[pipe] += chunk
                if len(outputs[pipe]) > OUTPUT_LIMIT:
                    os.kill(child, 9)
                    decline("the program prints too much")
            else:
                poller.unregister(pipe)
                os.close(pipe)
                open_pipes -= 1
    _, status, usage = os.wait4(child, 0)
    return status, bytes(outputs[stdout]), bytes(outputs[stderr]), usage.ru_maxrss * MAXRSS_UNIT


def idle_fork_memory() -> int:
    """Returns the peak memory of a fork that does nothing."""
    child = os.fork()
    if child == 0:
        os._exit(0)
    return os.wait4(child, 0)[2].ru_maxrss * MAXRSS_UNIT


def serve(path: str, with_task: bool) -> warm_case.Case:
    """Answers requests until they end. It returns only in a fork, with the case to run there."""
    requests = io.BufferedReader(io.FileIO(os.dup(0), "rb"), 1 << 16)
    replies = io.BufferedWriter(io.FileIO(os.dup(1), "wb"))
    stdin = replace_stdin()
    for name in set(sys.modules) - FRESH_MODULES:
        del sys.modules[name]
    program, warnings = prepare(path)
    case = warm_case.Case(program)
    memory_limit = idle_fork_memory() + MEMORY_LIMIT
    replies.write(b"conform 1\n")
    replies.flush()
    while header := requests.readline():
        task, length = header.split(b" ")
        data = requests.read(int(length))
        if os.pwrite(stdin, data, 0) != int(length):
            decline("the input could not be stored")
        os.ftruncate(stdin, len(data))
        os.lseek(0, 0, os.SEEK_SET)
        sys.argv[:] = [path, os.fsdecode(task)] if with_task else [path]
        (stdout, child_stdout), (stderr, child_stderr) = os.pipe(), os.pipe()
        # The fork's garbage collector then sees only the objects that the case makes.
        gc.freeze()
        child = os.fork()
        if child == 0:
            os.dup2(child_stdout, 1)
            os.dup2(child_stderr, 2)
            requests.close()
            replies.close()
            for descriptor in (stdin, stdout, stderr, child_stdout, child_stderr):
                os.close(descriptor)
            return case
        os.close(child_stdout)
        os.close(child_stderr)
        status, out, err, memory = collect(child, stdout, stderr)
        if not os.WIFEXITED(status):
            decline("the program died by a signal")
        if memory > memory_limit:
            decline("the program needs much memory")
        err = warnings + err
        replies.write(b"%d %d %d\n%b%b" % (os.WEXITSTATUS(status), len(out), len(err), out, err))
        replies.flush()
    os._exit(0)


if __name__ == "__main__":
    # Nothing may follow this call, because the program takes over this module's globals.
    serve(sys.argv[1], "--with-task" in sys.argv[2:]).run()

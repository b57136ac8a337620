"""Serves an ordinary Python program: `python warm.py FILE [--with-task] --serve`.

The interpreter starts once, and each case runs in a fork of it. Whenever a case might end otherwise
than in a fresh process, the server exits without replying. A request names its task as
`MEMORY_LIMIT:TASK`, with the limit in bytes.

Most of a small case's time goes into copying the memory pages that are touched after a fork, on
either side. So there are two lasting processes. This one speaks the protocol and collects output.
The other, in warm_forker.py, holds the program and does nothing but fork and wait.
"""

import sys

FRESH_MODULES = set(sys.modules)
# A server starts for each hash seed, so its own modules are cached whatever the user has chosen.
DONT_WRITE_BYTECODE, sys.dont_write_bytecode = sys.dont_write_bytecode, False

# ruff: noqa: E402
import io
import os
import select

from warm_forker import MESSAGE_SIZE, fork_cases
from warm_program import decline

sys.dont_write_bytecode = DONT_WRITE_BYTECODE

OUTPUT_LIMIT = 64 << 20
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


def scratch_file() -> "tuple[int, int]":
    """Returns a reading and a writing descriptor for a new regular file that has no name."""
    folder = "/dev/shm" if os.access("/dev/shm", os.W_OK) else os.environ.get("TMPDIR", "/tmp")
    path = os.path.join(folder, "conform-" + os.urandom(8).hex())
    writer = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    reader = os.open(path, os.O_RDONLY)
    os.unlink(path)
    return reader, writer


def collect(stdout: int, stderr: int, reports: int) -> "tuple[int, int, bytearray, bytearray]":
    """Waits for a report, and returns its status and memory with what was printed before it."""
    outputs = {stdout: bytearray(), stderr: bytearray()}
    report = b""
    # Once the report is in, nothing more is printed, and it is enough to empty the pipes.
    while ready := select.select([stdout, stderr, reports], [], [], 0 if report else None)[0]:
        for pipe, output in outputs.items():
            if pipe in ready:
                output += os.read(pipe, 1 << 16)
                if len(output) > OUTPUT_LIMIT:
                    decline("the program prints too much")
        if reports in ready and not (report := os.read(reports, MESSAGE_SIZE)):
            # The forker has declined the program, and said why.
            sys.exit(outputs[stderr].decode(errors="replace").strip())
    status, memory = map(int, report.split())
    return status, memory * MAXRSS_UNIT, outputs[stdout], outputs[stderr]


def serve(stdin: "tuple[int, int]", stdout: int, stderr: int, orders: int, reports: int) -> None:
    """Answers requests until they end. `stdin` is the scratch file that every case reads."""
    requests = io.BufferedReader(io.FileIO(0, "rb", closefd=False), 1 << 16)
    replies = io.BufferedWriter(io.FileIO(1, "wb", closefd=False))
    # A fresh process would print the compiler's warnings every time.
    _, _, _, warnings = collect(stdout, stderr, reports)
    os.write(orders, b"import")
    _, _, out, err = collect(stdout, stderr, reports)
    if out or err:
        decline("an import prints something")
    replies.write(b"conform 1\n")
    replies.flush()
    reader, writer = stdin
    while header := requests.readline():
        name, length = header.split(b" ")
        memory_limit, _, task = name.partition(b":")
        data = requests.read(int(length))
        if len(task) > MESSAGE_SIZE or os.pwrite(writer, data, 0) != int(length):
            decline("a request could not be passed on")
        os.ftruncate(writer, len(data))
        os.lseek(reader, 0, os.SEEK_SET)
        os.write(orders, task)
        status, memory, out, err = collect(stdout, stderr, reports)
        if not os.WIFEXITED(status):
            decline("the program died by a signal, or started a process")
        if memory > int(memory_limit) // 2:
            decline("the program comes near its memory limit")
        err[:0] = warnings
        replies.write(b"%d %d %d\n" % (os.WEXITSTATUS(status), len(out), len(err)) + out + err)
        replies.flush()


def start(path: str, with_task: bool) -> None:
    """Starts the forker and serves. It returns only in a case's own process, when that ends."""
    stdin, stdout, stderr = scratch_file(), os.pipe(), os.pipe()
    orders, reports = os.pipe(), os.pipe()
    forker = os.fork()
    if forker == 0:
        os.dup2(stdin[0], 0)
        os.dup2(stdout[1], 1)
        os.dup2(stderr[1], 2)
        for descriptor in (*stdin, *stdout, *stderr, orders[1], reports[0]):
            os.close(descriptor)
        for name in set(sys.modules) - FRESH_MODULES:
            del sys.modules[name]
        fork_cases(path, with_task, orders[0], reports[1])
        return
    for descriptor in (stdout[1], stderr[1], orders[0], reports[1]):
        os.close(descriptor)
    serve(stdin, stdout[0], stderr[0], orders[1], reports[0])
    os.close(orders[1])
    os.waitpid(forker, 0)
    os._exit(0)


if __name__ == "__main__":
    # Nothing may follow this call, because the program takes over this module's globals.
    start(sys.argv[1], "--with-task" in sys.argv[2:])

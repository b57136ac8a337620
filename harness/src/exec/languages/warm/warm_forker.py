"""The process that holds the program for warm.py, and forks once for each case."""

import gc
import io
import os
import resource
import sys

from warm_case import Case, any_finalizer
from warm_program import Program

# No message to or from the forker is longer. A pipe passes this much in one piece.
MESSAGE_SIZE = 512
REHEARSALS = 20


def reopen_stdin() -> None:
    """Replaces sys.stdin, which remembers that it was opened on a pipe and would refuse to seek."""
    raw = io.FileIO(0, "rb", closefd=False)
    raw.name = "<stdin>"
    stdin = io.TextIOWrapper(io.BufferedReader(raw), sys.stdin.encoding, sys.stdin.errors, "\n")
    vars(stdin)["mode"] = "r"
    vars(sys).update(stdin=stdin, __stdin__=stdin)


def rehearse() -> None:
    """Does what most cases do, on streams of its own.

    The interpreter fills caches when it first does a thing, and the C library looks up functions.
    Whatever is done here need not be done again in every fork.
    """
    streams = (sys.stdin, sys.stdout)
    with open(os.devnull, "w") as sys.stdout, open(os.devnull) as empty:
        for _ in range(REHEARSALS):
            sys.stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(b"1\n2 3\n4\n")))
            words = [input().strip(), *sys.stdin.readline().split(), sys.stdin.read()]
            print(sum(map(int, words)), " ".join(sorted(words)), f"{len(words)}", flush=True)
            sys.stdout.write(empty.readline() + empty.read())
            gc.freeze()
            any_finalizer()
    sys.stdin, sys.stdout = streams


def fork_cases(path: str, with_task: bool, orders: int, reports: int) -> None:
    """Runs the forker. It returns only in a case's own process, when that ends.

    It reports after compiling, after importing and after each case, and then waits for an order,
    which is a task's name. A report is a wait status and the peak memory of all cases so far.
    """
    reopen_stdin()
    sys.argv[:] = [path]
    program = Program(path)
    sys.stderr.flush()
    os.write(reports, b"0 0")
    os.read(orders, MESSAGE_SIZE)
    program.import_ahead()
    sys.stdout.flush()
    sys.stderr.flush()
    rehearse()
    case = Case(program)
    # A fork's garbage collector then sees only the objects that its case makes.
    gc.freeze()
    # This first fork does nothing, and so shows how much memory every case starts with.
    child = os.fork()
    if child == 0:
        os._exit(0)
    while True:
        status = os.waitpid(child, 0)[1]
        memory = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        os.write(reports, b"%d %d" % (status, memory))
        task = os.read(orders, MESSAGE_SIZE)
        if not task:
            os._exit(0)
        child = os.fork()
        if child == 0:
            os.close(orders)
            os.close(reports)
            if with_task:
                sys.argv.append(os.fsdecode(task))
            case.run()
            return

"""The process that holds the program for warm.py, and forks once for each case."""

import gc
import io
import os
import resource
import sys

from warm_case import Case, any_finalizer
from warm_program import Program

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# No message to or from the forker is longer. A pipe passes this much in one piece.
MESSAGE_SIZE = 512
REHEARSALS = 20


def reopen_stdin() -> None:
    """Replaces sys.stdin, which remembers that it was opened on a pipe and would refuse to seek."""
    # The interpreter calls `open` too, which takes the size of the buffer from the file.
    buffer = open(0, "rb", closefd=False)  # noqa: SIM115
    vars(buffer.raw)["name"] = "<stdin>"
    old: Any = sys.stdin
    stdin = io.TextIOWrapper(buffer, old.encoding, old.errors, "\n", False, old.write_through)
    vars(stdin)["mode"] = "r"
    vars(sys).update(stdin=stdin, __stdin__=stdin)


def drop_idle_fork_handlers(program: Program) -> None:
    """Keeps `random` and `threading` from renewing their state in each fork, if nothing uses it.

    A `.pth` file often loads them, and their handlers then cost a quarter of a small case's time.
    """
    if program.may_use_random_or_threads():
        return

    def marker() -> None:
        """Shows which list is the interpreter's list of handlers, as that has no name."""

    os.register_at_fork(after_in_child=marker)
    for handlers in gc.get_referrers(marker):
        if isinstance(handlers, list):
            idle = ("random", "threading", __name__)
            handlers[:] = [one for one in handlers if getattr(one, "__module__", "") not in idle]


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
    drop_idle_fork_handlers(program)
    rehearse()
    case = Case(program)
    # A fork's garbage collector then sees only the objects that its case makes.
    gc.freeze()
    own_memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    os.write(reports, b"0 0")
    while True:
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
        status = os.waitpid(child, 0)[1]
        # A fork is not charged for all the pages that it shares, so the forker's are added.
        memory = own_memory + resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        os.write(reports, b"%d %d" % (status, memory))

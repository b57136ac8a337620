"""Echoes its input, unless the input's first line names a way to misbehave.

Usage: program.py [HABIT] (TASK | --serve). A habit changes how it serves:
`buffered` flushes only before it waits, `unflushed` never does,
and `mortal` dies at its 40th request.
"""

import os
import signal
import sys
import time

STDIN, STDOUT, STDERR = sys.stdin.buffer, sys.stdout.buffer, sys.stderr.buffer
SERVING = sys.argv[-1] == "--serve"
HABITS = sys.argv[1:-1]
MEGABYTE = 1 << 20
kept: list[bytes] = []


class Case:
    """One request, of which only the first line has been read."""

    def __init__(self, number: int, length: int) -> None:
        self.number = number
        self.line = STDIN.readline(min(length, 100))
        self.unread = length - len(self.line)

    def read(self, most: int) -> bytes:
        block = STDIN.read(min(self.unread, most))
        self.unread -= len(block)
        return block

    def rest(self) -> bytes:
        return self.read(64 * MEGABYTE)

    def reply(self, stdout: bytes, code: int = 0, stderr: bytes = b"") -> None:
        if SERVING:
            STDOUT.write(b"%d %d %d\n" % (code, len(stdout), len(stderr)) + stdout + stderr)
        else:
            STDOUT.write(stdout)
            STDERR.write(stderr)
            sys.exit(code)

    def echo(self) -> None:
        self.reply(self.line + self.rest())

    def stream(self) -> None:
        if SERVING:
            STDOUT.write(b"0 %d 0\n" % (len(self.line) + self.unread))
        STDOUT.write(self.line)
        while block := self.read(4096):
            STDOUT.write(block)

    def chatter(self) -> None:
        STDERR.write(b"." * MEGABYTE + b"last words\n")
        STDERR.flush()
        self.echo()

    def chatter_and_die(self) -> None:
        STDERR.write(b"." * MEGABYTE)
        self.throw()

    def deaf(self) -> None:
        self.reply(self.line)

    def spin(self) -> None:
        while True:
            pass

    def sleep(self) -> None:
        time.sleep(600)

    def stubborn(self) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        os.fork()
        self.sleep()

    def nap(self) -> None:
        time.sleep(0.6)
        self.echo()

    def doze(self) -> None:
        time.sleep(0.025)
        self.echo()

    def orphan(self) -> None:
        if os.fork() == 0:
            self.sleep()
        self.echo()

    def escape(self) -> None:
        """Leaves a grandchild in a session of its own, and answers once it is there."""
        if os.fork() == 0:
            os.setsid()
            if os.fork() == 0:
                self.sleep()
            os._exit(0)
        os.wait()
        self.echo()

    def escape_and_wait(self) -> None:
        if os.fork() == 0:
            os.setsid()
            os.makedirs("waiting", exist_ok=True)
        self.sleep()

    def flood(self) -> None:
        while True:
            STDOUT.write(b"y\n" * 32768)

    def flood_when_fresh(self) -> None:
        if not SERVING:
            self.flood()
        self.echo()

    def map_stdin(self) -> None:
        import mmap

        self.reply(mmap.mmap(0, os.fstat(0).st_size, access=mmap.ACCESS_READ)[:])

    def map_stdin_to_write(self) -> None:
        import mmap

        self.reply(mmap.mmap(0, 0)[:])

    def flood_stderr(self) -> None:
        while True:
            STDERR.write(b"y\n" * 32768)

    def hog(self) -> None:
        # It stops at 1 GiB, so that a failing test does not take the machine with it.
        while len(kept) < 1024:
            kept.append(b"x" * MEGABYTE)
        self.sleep()

    def hog_in_child(self) -> None:
        if os.fork() == 0:
            self.hog()
        self.sleep()

    def keep(self) -> None:
        kept.append(b"x" * (100 * MEGABYTE))
        self.nap()

    def reserve(self) -> None:
        import mmap

        with mmap.mmap(-1, 1024 * MEGABYTE):
            self.nap()

    def probe(self) -> None:
        """Saves the kernel's account of the harness, the parent of this program's launcher."""
        with open(f"/proc/{os.getppid()}/stat") as launcher:
            harness = launcher.read().rpartition(")")[2].split()[1]
        with open(f"/proc/{harness}/status") as status, open("harness-status", "w") as saved:
            saved.write(status.read())
        self.echo()

    def die(self) -> None:
        os.kill(os.getpid(), signal.SIGUSR1)

    def throw(self) -> None:
        raise ValueError("the last straw")

    def right_but_1(self) -> None:
        self.reply(self.line, 1)

    def stray(self) -> None:
        if SERVING:
            STDOUT.write(b"debug: here\n")
        self.echo()

    def huge(self) -> None:
        STDOUT.write(b"0 99999999999999999999999 0\n" if SERVING else self.line)

    def short(self) -> None:
        STDOUT.write(b"0 50 0\nab" if SERVING else self.line)

    def remember(self) -> None:
        self.reply(self.line if self.number == 1 else b"stale\n")

    def wrong_when_fresh(self) -> None:
        self.reply(self.line if SERVING else b"fresh\n")

    def wrong_both_ways(self) -> None:
        self.reply(b"served\n" if SERVING else b"fresh\n")

    def crowded(self) -> None:
        """Hangs at first. Later it is right, but only if `neighbour` is not at work."""
        if not os.path.exists("tried"):
            os.mkdir("tried")
            self.sleep()
        self.reply(b"not alone\n" if os.path.exists("neighbour") else self.line)

    def neighbour(self) -> None:
        os.mkdir("neighbour")
        time.sleep(3)
        os.rmdir("neighbour")
        self.echo()

    def unhex(self) -> None:
        """The rest of the input is `EXIT,STDOUT,STDERR`, with both streams in hexadecimal."""
        code, stdout, stderr = self.rest().decode().split(",")
        self.reply(bytes.fromhex(stdout), int(code), bytes.fromhex(stderr))

    def recite(self) -> None:
        with open(self.rest(), "rb") as file:
            self.reply(file.read())

    def answer(self) -> None:
        with open("log", "ab") as log:
            log.write(
                (b"served " if SERVING else b"fresh ") + self.line.partition(b"\n")[0] + b"\n"
            )
        getattr(self, self.line.strip().decode().replace("-", "_"), self.echo)()


def serve() -> None:
    STDOUT.write(b"conform 1\n")
    STDOUT.flush()
    number = 0
    while header := STDIN.readline():
        number += 1
        if "mortal" in HABITS and number == 40:
            sys.exit(3)
        Case(number, int(header.split()[1])).answer()
        if "unflushed" not in HABITS and not ("buffered" in HABITS and more_input()):
            STDOUT.flush()


def more_input() -> bool:
    os.set_blocking(0, False)
    waiting = STDIN.peek(1)  # type: ignore[attr-defined]
    os.set_blocking(0, True)
    return bool(waiting)


if SERVING:
    serve()
else:
    Case(1, sys.maxsize).answer()

"""Echoes its input, with one fault. Usage: model.py FAULT WHEN MODES (TASK | --serve).

WHEN is `start`, `end`, `case-N` or `request-N`. MODES says in which modes the fault shows.
"""

import os
import sys
import time

fault, when, modes, last = sys.argv[1:]
serving = last == "--serve"
source, sink = sys.stdin.buffer, sys.stdout.buffer


def strikes(*moments):
    """Does what the fault does, if it is due. A wrong answer is left to the caller."""
    if when not in moments or ("served" if serving else "fresh") not in modes:
        return False
    sink.flush()
    if fault == "crash":
        os.abort()
    if fault == "hang":
        time.sleep(600)
    if fault == "noise" or when in ("start", "end"):
        sink.write(b"noise\n")
    return fault == "wrong"


def answer(number, stdin):
    return b"wrong\n" if strikes(stdin.decode(), f"request-{number}") else stdin


strikes("start")
if serving:
    sink.write(b"conform 1\n")
    sink.flush()
    for number, header in enumerate(source, 1):
        reply = answer(number, source.read(int(header.split()[1])))
        sink.write(b"0 %d 0\n%b" % (len(reply), reply))
        sink.flush()
else:
    sink.write(answer(1, source.read()))
strikes("end")

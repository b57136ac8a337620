"""The peak memory of one process, without its children's or its parent's.

`ru_maxrss` cannot give this: it covers the children that a process waited for, and starts from the
size of the process that forked it. Linux's VmHWM starts again at exec, but vanishes at exit.
"""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter, sleep

from tools.measure.command import Command, Finished, require

INTERVAL = 0.002
HIGH_WATER_MARK = re.compile(rb"^VmHWM:\s*(\d+) kB", re.MULTILINE)


def run_watched(command: Command) -> tuple[Finished, int]:
    """Also returns the peak in bytes."""
    began = perf_counter()
    with command.start() as process, ThreadPoolExecutor(1) as watcher:
        # An open file stays with this process, even if its id is given to another.
        status = os.open(f"/proc/{process.pid}/status", os.O_RDONLY)
        watching = watcher.submit(_last_mark, status)
        finished = Finished(command.finish(process), perf_counter() - began)
    peak = watching.result()
    require(peak > 0, f"`{command}` ended before its memory could be read")
    return finished, peak


def _last_mark(status: int) -> int:
    peak = 0
    try:
        while mark := HIGH_WATER_MARK.search(os.pread(status, 1 << 16, 0)):
            peak = max(peak, int(mark[1]) * 1024)
            sleep(INTERVAL)
    except ProcessLookupError:
        pass
    finally:
        os.close(status)
    return peak

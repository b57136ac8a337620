"""The hardware and the toolchains that figures were taken with."""

import os
import platform
import re
from pathlib import Path

from .command import command
from .markdown import table
from .suite import MANIFEST, PROGRAMS


def _version(name: str) -> str:
    words = MANIFEST["impl"][name].get("version", [PROGRAMS[name].words[0], "--version"])
    return command(*words).run().text.splitlines()[0]


def describe() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    processor = model[1] if model else platform.machine()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    rows = [
        ["hardware", f"{processor}, {len(os.sched_getaffinity(0))} cores, {memory / 1e9:.0f} GB"],
        ["system", f"{system}, {platform.machine()}"],
        *([name, _version(name)] for name in PROGRAMS),
    ]
    return table(["Measured with", ""], rows, labels=2)

"""The hardware and the toolchains that figures were taken with."""

import os
import platform
import re
import textwrap
from pathlib import Path

from .command import command
from .suite import MANIFEST, PROGRAMS


def _version(name: str) -> str:
    words = MANIFEST["impl"][name].get("version", [PROGRAMS[name].words[0], "--version"])
    return command(*words).run().text.splitlines()[0]


def describe() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    processor = model[1] if model else platform.machine()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    hardware = f"{processor}, {len(os.sched_getaffinity(0))} cores, {memory / 1e9:.0f} GB"
    tools = "; ".join(map(_version, PROGRAMS))
    return textwrap.fill(
        f"Measured on {hardware}, {system}, {platform.machine()}, with {tools}.", 130
    )

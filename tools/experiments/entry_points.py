"""Each language's program for the `crossover` and `depth` experiments."""

from dataclasses import replace
from functools import cache

from tools.measure.command import Command, command
from tools.measure.suite import PROGRAMS


@cache
def entry_points() -> dict[str, Command]:
    command("sh", "go/build.sh", "experiments").run()
    # Without its file of flags, so that the JVM's defaults are what is measured.
    java = [word for word in PROGRAMS["java"].words[:-1] if not word.startswith("@")]
    words = {
        "rust": (*PROGRAMS["rust"].words, "experiment"),
        "go": ("build/go/experiments",),
        "java": (*java, "gamedp.experiments.Experiments"),
        "python": (*PROGRAMS["python"].words[:-1], "build/python/experiments.py"),
    }
    return {name: replace(PROGRAMS[name], words=words[name]) for name in words}

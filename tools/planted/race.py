"""Gives conform and Atheris the same samples and the same time, and counts what each finds.

One run looks for all of a library's bugs at once. Neither tool shrinks, and each runs one input at
a time.
"""

import re
import shutil
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.measure.command import Command, command, require
from tools.measure.markdown import table
from tools.measure.suite import write_suite

from .answers import TASK, answers, differing
from .catalog import PROGRAMS, SETS, Library
from .runs import CAPTURE, Variant, run_conform
from .variants import Variants, variants_of

# A bug's own variant is given the failing inputs this many at a time, until one shows the bug.
CHUNK = 5000

LEGEND = """\
Each cell has the bugs found on each seed. A bug is found if the run tried an input that fails both
the port with all the bugs and the port with only that one. Without feedback, conform still takes
its words from the code."""


@dataclass(frozen=True)
class Heat:
    """One library, one seed and one length of time."""

    library: Library
    variants: Variants
    conform: Command
    seed: int
    seconds: int

    def _new_folder(self, name: str) -> Path:
        folder = self.library.folder / "runs" / f"race-{name}-{self.seed}"
        if folder.exists():
            shutil.rmtree(folder)
        (folder / "cases").mkdir(parents=True)
        for number, sample in enumerate(self.library.samples, 1):
            (folder / "cases" / f"sample-{number}.in").write_bytes(sample)
        return folder

    def with_conform(self, *flags: str) -> Collection[bytes]:
        """The inputs that the real port was given. Its instrumented form notes none."""

        def program(variant: Variant, unset: Sequence[str]) -> Mapping[str, object]:
            coverage = ["env", "-u", CAPTURE, *variant.coverage]
            return {**variant.keys(), "coverage": coverage, "unset": unset}

        folder = self._new_folder("".join(["conform", *flags]))
        programs = {
            "pristine": program(self.variants.pristine, [CAPTURE]),
            "port": program(self.variants.together, []),
        }
        keys = {
            "reference": "pristine",
            "compare": {"rejections": "exit"},
            "cases": [{"task": TASK, "stdin": "cases/{id}.in"}],
            "impl": programs,
        }
        write_suite(folder, keys)
        limits = ("--seed", self.seed, "--time", self.seconds, "-j", 1, "--no-shrink")
        run = run_conform(self.conform.plus("fuzz", *limits, *flags), folder)
        has_coverage = b"No coverage feedback" not in (folder / "report.txt").read_bytes()
        require(has_coverage, f"conform had no coverage; see {folder}/report.txt")
        return run.inputs

    def with_atheris(self) -> Collection[bytes]:
        """The inputs on which the two variants differed."""
        folder = self._new_folder("atheris")
        found, log = folder / "found.hex", folder / "report.txt"
        pair = (self.variants.pristine, self.variants.together)
        driver = command(sys.executable, "-B", PROGRAMS / "atheris_driver.py")
        driver = driver.plus(*(variant.home for variant in pair), found)
        driver = driver.plus(folder / "cases", f"-artifact_prefix={folder}/")
        with driver.plus(
            f"-seed={self.seed}", f"-max_total_time={self.seconds}"
        ).start() as process:
            log.write_bytes(b"".join(process.communicate()))
        is_done = re.search(rb"^Done \d+ runs", log.read_bytes(), re.MULTILINE) is not None
        require(is_done, f"Atheris did not use all of its time; see {log}")
        return set(map(bytes.fromhex, found.read_text().splitlines()))

    def bugs_shown_by(self, inputs: Collection[bytes]) -> set[str]:
        right = answers(self.variants.pristine, inputs)
        failing = sorted(differing(self.variants.together, right, inputs), key=len)
        chunks = [failing[at : at + CHUNK] for at in range(0, len(failing), CHUNK)]
        return {
            bug
            for bug, port in self.variants.alone.items()
            if any(differing(port, right, chunk) for chunk in chunks)
        }


FUZZERS: Mapping[str, Callable[[Heat], Collection[bytes]]] = {
    "conform": Heat.with_conform,
    "conform --no-feedback": lambda heat: heat.with_conform("--no-feedback"),
    "Atheris": Heat.with_atheris,
}

# For each library's name and each fuzzer: the number of bugs found on each seed.
Counts = Mapping[tuple[str, str], Sequence[int]]


def _row(title: str, members: Sequence[Library], counts: Counts) -> list[str]:
    planted = sum(len(library.bugs) for library in members)
    row = [title, str(planted)]
    for fuzzer in FUZZERS:
        found = [sum(each) for each in zip(*(counts[library.name, fuzzer] for library in members))]
        row.append(f"{', '.join(map(str, found))} ({sum(found) / len(found) / planted:.0%})")
    return row


def race_table(libraries: Sequence[Library], counts: Counts) -> str:
    rows = []
    for name in SETS:
        members = [library for library in libraries if library.set == name]
        rows += [_row(library.name, [library], counts) for library in members]
        if members:
            rows.append(_row(f"**{name}**", members, counts))
    rows.append(_row("**all**", libraries, counts))
    return table(["Library", "Bugs", *FUZZERS], rows, labels=1)


def race(chosen: Sequence[Library], conform: Command, seeds: Sequence[int], seconds: int) -> None:
    libraries = [library for library in chosen if library.language == "python"]
    require(bool(libraries), "Atheris fuzzes only Python, and no chosen library is in Python")
    require(seconds > 0 and min(seeds) > 0, "Atheris needs a --time and --seeds above 0")
    counts: dict[tuple[str, str], list[int]] = {}
    for library in libraries:
        variants = variants_of(library, conform)
        for seed in seeds:
            heat = Heat(library, variants, conform, seed, seconds)
            for fuzzer, fuzz in FUZZERS.items():
                found = heat.bugs_shown_by(fuzz(heat))
                counts.setdefault((library.name, fuzzer), []).append(len(found))
                # Whoever tunes the fuzzer should not learn what the held-out bugs are.
                missed = sorted(variants.alone.keys() - found) if library.set == "tuning" else []
                told = f"{library.name}, seed {seed}: {fuzzer} found {len(found)}"
                print(told + "".join(f"; missed {bug}" for bug in missed), file=sys.stderr)
    print(f"## Bugs found in {seconds} s\n\n{race_table(libraries, counts)}\n\n{LEGEND}")

"""The three measurements: each bug alone, all of them together, and the witnesses."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from pathlib import Path

from tools.measure.command import Command

from .answers import answers, differing
from .catalog import Library
from .counting import Attribution, Figures, count
from .runs import Run, Variant, run_conform, write_pair
from .variants import Variants


@dataclass(frozen=True)
class Trial:
    folder: Path
    run: Run
    attribution: Attribution
    figures: Figures


@dataclass(frozen=True)
class Bench:
    library: Library
    variants: Variants
    conform: Command
    seed: int
    cases: int

    def alone(self) -> Iterator[Trial]:
        """With one bug there is nothing to hide in, so only the minimal inputs are looked at."""
        for bug, port in self.variants.alone.items():
            folder, run = self._fuzz(f"alone-{bug}", port)
            minimals = [divergence.minimal for divergence in run.divergences]
            attribution = self._attribute(port, {bug: port}, set(minimals), set(minimals))
            yield Trial(folder, run, attribution, count(attribution, (), (), minimals))

    def together(self) -> Iterator[Trial]:
        port = self.variants.together
        folder, run = self._fuzz("together", port)
        minimals = [divergence.minimal for divergence in run.divergences]
        attribution = self._attribute(port, self.variants.alone, run.inputs, set(minimals))
        unshrunk = run.inputs
        if attribution.hidden(run.inputs, minimals):
            # A program cannot tell why it is given an input, but a run without shrinking can.
            unshrunk &= self._fuzz("together-no-shrink", port, "--no-shrink", "--no-suspects")[
                1
            ].inputs
        yield Trial(folder, run, attribution, count(attribution, run.inputs, unshrunk, minimals))

    def witnesses(self) -> Iterator[Trial]:
        port = self.variants.together
        cases = {bug.name: bug.witness for bug in self.library.bugs}
        folder, run = self._run("witnesses", port, cases, "run")
        minimals = [divergence.minimal for divergence in run.divergences]
        attribution = self._attribute(port, self.variants.alone, run.inputs, set(minimals))
        figures = count(attribution, run.inputs, cases.values(), minimals)
        yield Trial(folder, run, attribution, figures)

    def _fuzz(self, name: str, port: Variant, *flags: str) -> tuple[Path, Run]:
        cases = {f"sample-{n}": sample for n, sample in enumerate(self.library.samples, 1)}
        words = ("fuzz", "--seed", self.seed, "--cases", self.cases, *flags)
        return self._run(name, port, cases, *words)

    def _run(
        self, name: str, port: Variant, cases: Mapping[str, bytes], *words: object
    ) -> tuple[Path, Run]:
        folder = self.library.folder / "runs" / name
        write_pair(folder, self.variants.pristine, port, cases)
        return folder, run_conform(self.conform.plus(*words), folder)

    def _attribute(
        self, port: Command, bugs: Mapping[str, Command], inputs: Set[bytes], minimals: Set[bytes]
    ) -> Attribution:
        right = answers(self.variants.pristine, inputs | minimals)
        port_fails = differing(port, right, right.keys())
        asked = port_fails | minimals
        return Attribution(
            port_fails, {bug: differing(program, right, asked) for bug, program in bugs.items()}
        )

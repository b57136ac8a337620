"""Runs the vectors on one language's mutants.

A build costs far more than the few cases that catch most mutants. So one build holds many mutants,
chosen so that no task uses two of them, and each is then judged on its own tasks alone.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from pathlib import Path

from . import worker
from .errors import MutantsError
from .languages import Language
from .mutate import Mutant, mutants_of
from .results import Cache, Result, Verdict
from .usage import files_by_task
from .vectors import MAX_SMALL_SIZE, Group
from .workspace import Workspace

# A mutant is stuck once it has used this many times the CPU time of the unchanged program, and
# some seconds more. A large case gets many more, so that a mutant which is merely slow survives.
SLOWDOWN = 5
SMALL_EXTRA_SECONDS = 1
LARGE_EXTRA_SECONDS = 30


def _hash(parts: Iterable[bytes]) -> str:
    return sha256(b"\0".join(parts)).hexdigest()[:16]


class Runner:
    def __init__(
        self, language: Language, groups: Mapping[str, Sequence[Group]], root: Path, scratch: Path
    ) -> None:
        self._language = language
        self._groups = groups
        self._workspace = Workspace(language, root, scratch / language.name)
        self._cache = Cache(scratch / f"{language.name}.jsonl")
        self._plain_seconds: dict[tuple[str, str], float] = {}
        sources = self._workspace.sources
        trees = {file: language.parse(source) for file, source in sources.items()}
        self._files = files_by_task(groups, trees)
        self._tasks = {
            file: [task for task in groups if file in self._files[task]] for file in sources
        }
        self.mutants = [m for file in sources for m in mutants_of(file, sources[file], trees[file])]

    def run(self, mutants: Sequence[Mutant]) -> dict[Mutant, Result]:
        waiting = [mutant for mutant in mutants if not self._is_cached(mutant)]
        if waiting:
            self._time_plain_program({task for m in waiting for task in self._tasks[m.file]})
        while waiting:
            if sys.stderr.isatty():
                print(f"{self._language.name}: {len(waiting)} to go ", end="\r", file=sys.stderr)
            batch = self._independent(waiting)
            self._run_batch(batch)
            waiting = [mutant for mutant in waiting if mutant not in batch]
        return {mutant: self._cache.results[mutant.name] for mutant in mutants}

    def _time_plain_program(self, tasks: set[str]) -> None:
        """A program that fails without any mutant would seem to catch them all."""
        name = self._language.name
        if errors := self._workspace.build([]):
            raise MutantsError(f"the unchanged {name} program does not build:\n{errors}")
        for task in sorted(tasks):
            with worker.start(self._language.serve, self._workspace.folder) as program:
                if not program.starts():
                    raise MutantsError(f"the unchanged {name} program does not start")
                for group in self._groups[task]:
                    began = program.cpu_seconds()
                    if failure := program.run(group, cpu_limit=60):
                        where = f"{task} ({group.label}): {failure.kind}"
                        raise MutantsError(f"the unchanged {name} program fails {where}")
                    self._plain_seconds[task, group.label] = program.cpu_seconds() - began

    def _independent(self, mutants: Sequence[Mutant]) -> list[Mutant]:
        batch: dict[str, Mutant] = {}
        taken: set[str] = set()
        for mutant in mutants:
            if mutant.file not in batch and taken.isdisjoint(self._tasks[mutant.file]):
                batch[mutant.file] = mutant
                taken.update(self._tasks[mutant.file])
        return list(batch.values())

    def _run_batch(self, batch: Sequence[Mutant]) -> None:
        errors = self._workspace.build(batch)
        if errors is None and (len(batch) == 1 or self._starts()):
            for mutant in batch:
                self._cache.add(mutant.name, self._judge(mutant))
            return
        if errors is not None and len(batch) == 1:
            self._reject(batch[0], errors)
            return
        rejected = [m for m in batch if errors is not None and m.file in errors]
        for mutant in rejected:
            self._reject(mutant, errors or "")
        rest = [mutant for mutant in batch if mutant not in rejected]
        # If nothing says which mutant broke the program, each is tried alone.
        for smaller in [rest] if rejected else [[mutant] for mutant in rest]:
            if smaller:
                self._run_batch(smaller)

    def _reject(self, mutant: Mutant, errors: str) -> None:
        lines = errors.splitlines()
        about_code = [line for line in lines if any(file in line for file in self._tasks)]
        if not about_code:
            raise MutantsError(f"a build failed without naming a solver file:\n{errors}")
        detail = next((line for line in about_code if mutant.file in line), about_code[0])
        tasks = self._tasks[mutant.file]
        result = Result(Verdict.NOT_COMPILED, tasks, self._code_fingerprint(tasks), detail=detail)
        self._cache.add(mutant.name, result)

    def _starts(self) -> bool:
        with worker.start(self._language.serve, self._workspace.folder) as program:
            return program.starts()

    def _judge(self, mutant: Mutant) -> Result:
        tasks = self._tasks[mutant.file]
        groups = sorted((g for task in tasks for g in self._groups[task]), key=lambda g: g.size)
        with worker.start(self._language.serve, self._workspace.folder) as program:
            if not program.starts():
                return Result(Verdict.CAUGHT, tasks, self._code_fingerprint(tasks), detail="crash")
            for group in groups:
                if failure := program.run(group, self._cpu_limit(group)):
                    return Result(
                        Verdict.CAUGHT,
                        [group.task],
                        self._code_fingerprint([group.task]),
                        cases=[case.fingerprint for case in failure.suspects],
                        detail=f"{failure.kind} in {group.label}",
                    )
        return Result(
            Verdict.SURVIVED,
            tasks,
            self._code_fingerprint(tasks),
            vectors_fingerprint=self._vectors_fingerprint(tasks),
        )

    def _cpu_limit(self, group: Group) -> float:
        extra = LARGE_EXTRA_SECONDS if group.size > MAX_SMALL_SIZE else SMALL_EXTRA_SECONDS
        return SLOWDOWN * self._plain_seconds[group.task, group.label] + extra

    def _is_cached(self, mutant: Mutant) -> bool:
        """A catch holds while its code and its failing case do. Any new case retries a survivor."""
        result = self._cache.results.get(mutant.name)
        tasks = self._tasks[mutant.file]
        if result is None or not set(result.tasks) <= set(tasks):
            return False
        if result.code_fingerprint != self._code_fingerprint(result.tasks):
            return False
        if result.verdict is Verdict.SURVIVED:
            return result.vectors_fingerprint == self._vectors_fingerprint(tasks)
        return set(result.cases) <= set(self._case_fingerprints(result.tasks))

    def _code_fingerprint(self, tasks: Sequence[str]) -> str:
        files = sorted({file for task in tasks for file in self._files[task]})
        return _hash(self._workspace.sources[file] for file in files)

    def _case_fingerprints(self, tasks: Sequence[str]) -> list[str]:
        groups = (group for task in tasks for group in self._groups[task])
        return [case.fingerprint for group in groups for case in group.cases]

    def _vectors_fingerprint(self, tasks: Sequence[str]) -> str:
        return _hash(map(str.encode, self._case_fingerprints(tasks)))

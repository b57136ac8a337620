"""Each way of running one program on a set of cases. Each returns seconds, if all cases passed."""

import json
import re
import sys
import time
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from tools.measure import serve
from tools.measure.command import Command, require
from tools.measure.suite import CONFORM, PROGRAMS, Case, passing_seconds, write_files, write_vectors

from .cases import TASK

JOBS = 2
OJ_PACKAGES = ("online-judge-tools", "online-judge-api-client")


class Workload:
    def __init__(self, folder: Path, cases: Sequence[Case]) -> None:
        self._folder, self._cases = folder, cases
        self.size = len(cases)
        write_vectors(folder / "vectors", TASK, cases)

    def conform(self, name: str, *flags: str) -> float:
        options = ("--impl", name, "--vectors", self._folder / "vectors", "--jobs", JOBS, *flags)
        return passing_seconds(CONFORM.plus("run", *options), self.size)

    def bare_worker(self, name: str) -> float:
        requests = serve.requests(TASK, (case.stdin for case in self._cases))
        finished = PROGRAMS[name].plus("--serve").run(requests)
        wanted = [case.stdout for case in self._cases]
        require(list(serve.outputs(finished.stdout)) == wanted, f"{name} served a wrong answer")
        return finished.seconds


class FileWorkload(Workload):
    """The cases as `.in` and `.out` files too, which the peers need."""

    def __init__(self, folder: Path, cases: Sequence[Case]) -> None:
        super().__init__(folder, cases)
        self._files = folder / "files"
        write_files(self._files, cases)

    def xargs(self, name: str) -> float:
        return xargs_seconds(PROGRAMS[name].plus(TASK), self._files, self.size)

    def oj(self, name: str) -> float:
        program = PROGRAMS[name].plus(TASK)
        cache = self._folder / "cache"
        _answer_update_check(cache)
        oj = Command(
            (str(Path(sys.executable).with_name("oj")),),
            {**program.env, "XDG_CACHE_HOME": str(cache)},
        )
        finished = oj.plus("test", "-j", JOBS, "-c", program, "-d", self._files).run()
        require("GET:" not in finished.text, "oj looked for updates")
        passed = re.search(rf"success\S*: {self.size} cases", finished.text)
        require(passed is not None, f"oj did not pass all of {name}:\n{finished.text[-2000:]}")
        return finished.seconds


def xargs_seconds(program: Command, files: Path, count: int) -> float:
    """The time of a shell loop over the cases that `write_files` left in a folder."""
    script = f'{program} <"$0/$1.in" | cmp -s - "$0/$1.out" && echo "$1"'
    loop = Command(("xargs", f"-P{JOBS}", "-n1", "sh", "-c", script), program.env)
    ids = [str(number) for number in range(count)]
    finished = loop.plus(files).run("\n".join(ids).encode())
    require(sorted(finished.text.split()) == sorted(ids), f"`{program}` failed under xargs")
    return finished.seconds


def _answer_update_check(cache: Path) -> None:
    """oj asks PyPI for its newest version, unless its cache has an answer under 8 hours old."""
    answers = {name: {"time": int(time.time()), "version": version(name)} for name in OJ_PACKAGES}
    file = cache / "online-judge-tools" / "pypi.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(answers))

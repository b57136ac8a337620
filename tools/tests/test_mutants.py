import fcntl
import json
import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tools.measure.command import ROOT
from tools.mutants import worker
from tools.mutants.cli import main
from tools.mutants.languages import GO, JAVA, LANGUAGES, PYTHON, RUST, Language
from tools.mutants.mutate import Mutant, mutants_of
from tools.mutants.reasons import read_reasons
from tools.mutants.usage import files_by_task
from tools.mutants.vectors import read_groups

SERVER = """
import importlib, sys
stdin, stdout = sys.stdin.buffer, sys.stdout.buffer
tasks = {name: importlib.import_module(name) for name in ("larger", "count")}
stdout.write(b"conform 1\\n")
while not stdout.flush() and (header := stdin.readline()):
    task, length = header.decode().split()
    answer = str(tasks[task].solve(*map(int, stdin.read(int(length)).split()))).encode()
    stdout.write(b"0 %d 0\\n%s" % (len(answer), answer))
"""
# This stands in for a compiler. It logs each build, and refuses one particular mutant.
COMPILER = """
import pathlib, sys
with open("builds.log", "a") as log:
    log.write("build\\n")
for path in pathlib.Path("toy").glob("*.py"):
    if "total -= 1" in path.read_text():
        sys.exit(f"{path}: a total may not fall")
"""
LARGER = "def solve(a, b):\n    return a if a > b else b\n"
COUNT = "def solve(n):\n    total = 0\n    for _ in range(n):\n        total += 1\n    return total"
TOY = replace(
    PYTHON,
    name="toy",
    source_folder="toy",
    exclude=("server.py",),
    copied=("toy",),
    build=(sys.executable, "-S", "-c", COMPILER),
    serve=(sys.executable, "-SB", "toy/server.py"),
)
EQUAL = "larger.py solve: return a if a «> → >=» b else b"


class Project:
    """A checkout with two tasks in one language."""

    def __init__(self, root: Path, capsys: pytest.CaptureFixture[str]) -> None:
        self.root, self._capsys = root, capsys
        for name, source in ("server", SERVER), ("larger", LARGER), ("count", COUNT):
            self.write(f"toy/{name}.py", source)
        self.set_cases("larger", {"1 2": "2", "4 3": "4"})
        self.set_cases("count", {"3": "3"})
        self.set_reasons(survivors=[EQUAL])

    def write(self, path: str, text: str) -> None:
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8")

    def set_cases(self, task: str, answers: dict[str, str]) -> None:
        cases = [{"id": stdin, "stdin": stdin, "stdout": out} for stdin, out in answers.items()]
        self.write(f"vectors/{task}.json", json.dumps({"cases": cases}))

    def set_reasons(self, **lists: list[str]) -> None:
        entries = [f'[[reason]]\nwhy = "?"\n{key} = {json.dumps(lists[key])}\n' for key in lists]
        self.write("tools/mutants/reasons/toy.toml", "".join(entries))

    def run(self, *arguments: str) -> tuple[int, str]:
        exit_code = main(arguments, self.root, {"toy": TOY})
        return exit_code, "".join(self._capsys.readouterr())

    def builds(self) -> int:
        return len((self.root / "build/mutants/toy/builds.log").read_text().split())


@pytest.fixture
def project(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> Project:
    return Project(tmp_path, capsys)


def counts(report: str) -> list[int]:
    """Mutants, not compiled, never called, caught, explained and unexplained."""
    return [int(count) for count in re.findall(r"\d+", report.splitlines()[-1])]


def mutants(language: Language, source: str) -> list[Mutant]:
    return mutants_of("file", source.encode(), language.parse(source.encode()))


@pytest.mark.parametrize(
    ("language", "source", "changes"),
    [
        (
            RUST,
            "fn f(p: Vec<&u8>) { g(p.0, vec![a + b], *c, x..y) } // a + b",
            ["+ → -", ".. → ..="],
        ),
        (GO, "package p\nfunc f(p *T) { g(1e3, !a) }", ["1e3 → 1001", "1e3 → 999", "! → "]),
        (
            JAVA,
            'class C { void f(List<T> t) { g("1" + s, 0L, Math.min(a, b)); } }',
            ["0L → 1L", "min → max"],
        ),
        (
            PYTHON,
            'def f(*a):\n    """1 < 2"""\n    g(np.int64, a or b)',
            ["int64 → int32", "or → and"],
        ),
    ],
)
def test_only_operators_numbers_and_opposite_words_change(
    language: Language, source: str, changes: list[str]
) -> None:
    found = mutants(language, source)
    assert [re.findall("«(.*)»", mutant.change)[0] for mutant in found] == changes
    assert {mutant.function for mutant in found} == {"f"}


def test_a_name_survives_edits_elsewhere_and_tells_equal_lines_apart() -> None:
    source = "def f(a):\n    g(-a)\n    g(-a)\n"
    names = [mutant.name for mutant in mutants(PYTHON, source)]
    assert names == ["file f: g(«- → »a)", "file f: g(«- → »a) (#2)"]
    moved = mutants(PYTHON, "# é\nimport b\n" + source)
    assert [mutant.name for mutant in moved] == names
    assert moved[1].apply(f"# é\nimport b\n{source}".encode()).endswith(b"g(-a)\n    g(a)\n")


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_the_real_solvers_parse_and_each_recorded_name_is_a_mutant(language: Language) -> None:
    sources = language.solver_files(ROOT)
    trees = {file: language.parse(source) for file, source in sources.items()}
    assert [file for file, tree in trees.items() if tree.has_error] == []

    used = files_by_task([path.stem for path in (ROOT / "vectors").glob("*.json")], trees)
    assert set().union(*used.values()) == set(sources)
    assert any("table" in file.lower() or "ends" in file for file in used["max-collect"])
    assert not any("ends" in file.lower() for file in used["stone-game-k"])

    found = [mutant for file in sources for mutant in mutants_of(file, sources[file], trees[file])]
    reasons = read_reasons(ROOT / f"tools/mutants/reasons/{language.name}.toml")
    assert reasons.survivors <= {mutant.name for mutant in found}
    assert reasons.functions <= {f"{mutant.file} {mutant.function}" for mutant in found}


@pytest.mark.parametrize("constant", ["NUMPY_FROM", "STRIP_CELLS", "FORWARD_FROM"])
def test_the_generator_knows_where_the_python_port_changes_method(constant: str) -> None:
    port = b"".join(PYTHON.solver_files(ROOT).values()).decode()
    generator = (ROOT / "reference/src/generate/per_task.rs").read_text(encoding="utf-8")
    [in_port] = re.findall(rf"^{constant} = (\w+)", port, re.MULTILINE)
    [in_generator] = re.findall(rf"const {constant}: usize = (\w+)", generator)
    assert int(in_generator) == int(in_port)


def test_a_mutant_that_does_not_compile_is_not_a_catch(project: Project) -> None:
    exit_code, report = project.run()
    assert (exit_code, counts(report)) == (0, [7, 1, 0, 5, 1, 0])


def test_a_run_leaves_the_sources_alone(project: Project) -> None:
    def state() -> dict[Path, int]:
        return {path: path.stat().st_mtime_ns for path in (project.root / "toy").rglob("*")}

    before = state()
    project.run()
    assert state() == before


def test_a_survivor_without_a_reason_fails_until_a_case_catches_it(project: Project) -> None:
    project.set_cases("count", {"1": "1"})
    exit_code, report = project.run()
    assert exit_code == 1
    assert "SURVIVED toy/count.py:4\n  count.py solve: total «+= → =» 1\n" in report
    project.set_cases("count", {"1": "1", "2": "2"})
    assert project.run()[0] == 0
    project.set_cases("count", {"1": "1"})
    assert project.run()[0] == 1


def test_a_reason_without_a_survivor_fails_if_its_file_was_run(project: Project) -> None:
    caught = "count.py solve: total = «0 → 1»"
    project.set_reasons(survivors=[EQUAL, caught, "gone.py f: «1 → 2»"])
    exit_code, report = project.run()
    assert exit_code == 1
    assert f"STALE {caught}\nSTALE gone.py f" in report
    assert project.run("--file", "larger")[0] == 0


def test_a_whole_function_is_excused_only_if_no_task_calls_it(project: Project) -> None:
    project.write("toy/larger.py", LARGER + "def plain(a):\n    return -a\n")
    project.set_reasons(survivors=[EQUAL], functions=["larger.py plain"])
    exit_code, report = project.run("--file", "larger")
    assert (exit_code, counts(report)) == (0, [3, 0, 1, 1, 1, 0])
    project.set_reasons(functions=["larger.py plain", "larger.py solve"])
    exit_code, report = project.run("--file", "larger")
    assert exit_code == 1
    assert "STALE larger.py solve\n" in report


def test_a_rerun_builds_only_for_what_changed(project: Project) -> None:
    first = project.run()
    builds = project.builds()
    assert (project.run(), project.builds()) == (first, builds)
    project.write("toy/larger.py", "# A comment.\n" + LARGER)
    assert project.run() == first
    # There is one build of the unchanged program, and one for each mutant of the edited file.
    assert project.builds() == builds + 3


def test_a_mutant_that_stops_the_program_starting_does_not_catch_others(project: Project) -> None:
    project.write("toy/count.py", "assert True\nassert True\n" + COUNT)
    exit_code, report = project.run()
    assert (exit_code, counts(report)) == (0, [9, 1, 0, 7, 1, 0])


def test_a_run_that_cannot_be_made_exits_2(project: Project) -> None:
    assert project.run("--file", "nope") == (
        2,
        "error: no solver file with a mutant matches nope\n",
    )
    project.set_cases("count", {"3": "4"})
    exit_code, report = project.run()
    assert exit_code == 2
    assert "the unchanged toy program fails count (small cases): wrong answer" in report


def test_a_second_run_at_the_same_time_is_refused(project: Project) -> None:
    project.write("build/mutants/lock", "")
    with (project.root / "build/mutants/lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        exit_code, report = project.run()
    assert exit_code == 2
    assert report.startswith("error: another run is using ")


@pytest.mark.parametrize(
    ("body", "failure"),
    [("while True: pass", "time limit"), ("1 / 0", "crash"), ("time.sleep(1.5)", None)],
)
def test_a_hang_is_judged_by_cpu_time(project: Project, body: str, failure: str | None) -> None:
    project.write("toy/count.py", f"import time\ndef solve(n):\n    {body}\n    return n\n")
    _, small = read_groups(project.root / "vectors/count.json", Path())
    with worker.start(TOY.serve, project.root) as program:
        assert program.starts()
        result = program.run(small, cpu_limit=0.3)
    assert (result and result.kind) == failure

"""The program as a real process, started with the flags that the manifest gives it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from gamedp.registry import MAX_INPUT_BYTES

MAIN = Path(__file__).parents[1] / "main.py"


def run(*arguments, data=b"", flags=(), stdout=subprocess.PIPE):
    command = [sys.executable, "-BEsS", *flags, MAIN, *arguments]
    done = subprocess.run(command, input=data, stdout=stdout, stderr=subprocess.PIPE, timeout=60)
    return done.returncode, done.stdout, done.stderr


def imported_modules(task, data):
    code, _, log = run(task, data=data, flags=["-v"])
    assert code == 0
    return set(re.findall(r"^import '([\w.]+)'", log.decode(), re.MULTILINE))


def test_one_task():
    assert run("predict-diff", data=b"4\n5 3 7 10\n") == (0, b"5\n", b"")


def test_an_unknown_task_is_shown_by_its_bytes():
    assert run(b"a\xff") == (2, b"", b'error: task: expected a known task, found "a\\xff"\n')


@pytest.mark.parametrize("arguments", [[], ["predict-diff", "x"], ["--serve", "x"]])
def test_wrong_arguments(arguments):
    assert run(*arguments) == (2, b"", b"error: usage: gamedp TASK, or gamedp --serve\n")


def test_the_largest_input_and_one_byte_more():
    data = b"1 7".ljust(MAX_INPUT_BYTES)
    assert run("predict-diff", data=data) == (0, b"7\n", b"")
    message = b"error: input: expected at most 67108864 bytes, found more\n"
    assert run("predict-diff", data=data + b" ") == (2, b"", message)


def test_replies_before_a_broken_request_are_kept():
    code, stdout, stderr = run("--serve", data=b"divisor-game 1\n2oops\n")
    assert (code, stdout) == (2, b"conform 1\n0 5 0\ntrue\n")
    assert stderr.startswith(b"error: request: ")


@pytest.mark.parametrize("argument", ["divisor-game", "--serve"])
def test_a_closed_stdout_is_quiet(argument):
    read_end, write_end = os.pipe()
    os.close(read_end)
    with open(write_end, "wb") as closed:
        assert run(argument, data=b"2", stdout=closed) == (1, None, b"")


def test_a_small_case_imports_little():
    modules = imported_modules("rolling-diff", b"2 1 2")
    assert {name for name in modules if ".tasks." in name} == {"gamedp.tasks.rolling_diff"}
    assert not modules & {"numpy", "re", "site", "typing"}


def test_a_large_case_finds_numpy():
    assert "numpy" in imported_modules("rolling-diff", b"2000" + b" 1" * 2000)

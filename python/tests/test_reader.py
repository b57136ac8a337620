"""The input grammar, the wording of errors, and each task's limits."""

import random
import re
import tracemalloc

import pytest

from cases import error_message
from gamedp import reader
from gamedp.errors import InputError
from gamedp.reader import read_row
from gamedp.registry import TASKS, run_task

BOM = b"\xef\xbb\xbf"


@pytest.mark.parametrize(
    "data",
    [
        b"3\n10 -2 0\n",
        BOM + b"3\r\n\r\n10\t-2\v\f0",
        b" +03 010 -0002 -0 ",
        b"3 " + b"0" * 5000 + b"10 -" + b"0" * 5000 + b"2 " + b"0" * 100_000,
        b"3 10" + b"\n" * 200_000 + b"-2 0",
    ],
    ids=["plain", "separators", "signs", "zeros", "blank-lines"],
)
def test_layout_changes_nothing(data):
    assert read_row(data, (1, 3), (-2, 10)) == [10, -2, 0]


@pytest.mark.parametrize("token", ["1_000", "0x10", "1e3", "5.0", "5,", "[5", "+", "-", "+-1"])
def test_what_is_not_an_integer(token):
    message = error_message("predict-diff", f"2 1 {token}".encode())
    assert message == f'a[1]: expected an integer, found "{token}"'


@pytest.mark.parametrize(
    ("token", "shown"),
    [
        ("\u0663".encode(), r'"\xd9\xa3"'),
        (b'1\x00\x1c\x7f"\\~!', r'"1\x00\x1c\x7f\x22\x5c~!"'),
        (BOM + b"1", r'"\xef\xbb\xbf1"'),
        (b"x" * 32, f'"{"x" * 32}"'),
        (b"9" * 5000 + b"x", f'"{"9" * 32}"...'),
    ],
    ids=["script", "odd-bytes", "late-bom", "whole", "cut"],
)
def test_how_a_token_is_shown(token, shown):
    assert (
        error_message("predict-diff", b"1 " + token) == f"a[0]: expected an integer, found {shown}"
    )


@pytest.mark.parametrize(
    ("task", "data", "message"),
    [
        ("predict-diff", b"", "n: expected an integer, found end of input"),
        ("predict-diff", b"3 1 2", "a[2]: expected an integer, found end of input"),
        ("predict-diff", b"1 1 2", 'input: expected end of input, found "2"'),
        ("predict-diff", b"+01001", 'n: expected an integer from 1 to 1000, found "+01001"'),
        ("predict-diff", b"\xff\xfe1\x00", "input: expected UTF-8 text, found UTF-16"),
        ("classify", b"\xfe\xff", "input: expected UTF-8 text, found UTF-16"),
        ("classify", None, "input: expected at most 67108864 bytes, found more"),
        ("no_such", None, 'task: expected a known task, found "no_such"'),
        ("stone-game-2", b"3 1 0 x", 'p[1]: expected an integer from 1 to 10000, found "0"'),
        ("crossover", b"1 2 5 +5", 'size[1]: expected an integer above 5, found "+5"'),
        ("range-queries", b"2 1 1 2 0 0 1 0", 'j[1]: expected an integer from 1 to 1, found "0"'),
        ("range-queries", b"2 1 1 2 0 0 1", "j[1]: expected an integer, found end of input"),
        ("range-queries", b"1 1 1 0 0 0", 'input: expected end of input, found "0"'),
    ],
)
def test_errors(task, data, message):
    assert error_message(task, data) == message


def test_faults_are_counted_across_batches():
    assert error_message("linear-diff", b"9999 " + b"1 " * 9000 + b"1_0").startswith("a[9000]: ")
    assert error_message("range-queries", b"1 1 9999 " + b"0 0 " * 9000 + b"1").startswith(
        "i[9000]: "
    )


UNSIGNED, SIGNED, LARGE = (0, 10**7), (-(10**7), 10**7), (-(10**9), 10**9)
# This lists the fields of each task in order, with their least and greatest values.
LIMITS = {
    "predict-diff": {"n": (1, 1000), "a[0]": SIGNED},
    "winner-scores": {"n": (1, 1000), "a[0]": UNSIGNED},
    "first-can-win": {"n": (1, 1000), "a[0]": UNSIGNED},
    "first-move": {"n": (1, 1000), "a[0]": SIGNED},
    "max-collect": {"n": (1, 2000), "a[0]": UNSIGNED},
    "move-sequence": {"n": (1, 2000), "a[0]": SIGNED},
    "range-queries": {"n": (1, 2000), "a[0]": SIGNED, "Q": (1, 10**6), "i[0]": (0, 0)},
    "rolling-diff": {"n": (1, 200_000), "a[0]": LARGE},
    "linear-diff": {"n": (1, 10**6), "a[0]": LARGE},
    "end-bonus": {"n": (1, 500), "B": (0, 10**4), "a[0]": (0, 10**4)},
    "memo-vs-table": {"n": (1, 5000), "a[0]": SIGNED},
    "stone-game-2": {"n": (1, 100), "p[0]": (1, 10**4)},
    "stone-game-3": {"n": (1, 50_000), "a[0]": (-1000, 1000)},
    "stone-game-k": {"n": (1, 10**5), "K": (1, 1), "a[0]": (-1000, 1000)},
    "divisor-game": {"N": (1, 10**6)},
    "coins-line-1": {"n": (0, 10**6)},
    "coins-line-2": {"n": (0, 10**5), "a[0]": UNSIGNED},
    "coins-line-3": {"n": (0, 2000), "a[0]": UNSIGNED},
    "oracle-fuzz": {"seed": (0, 2**63 - 1), "trials": (1, 10**4)},
    "crossover": {"seed": (0, 2**63 - 1), "m": (1, 22), "size[0]": (1, 22)},
}


@pytest.mark.parametrize("task", LIMITS)
def test_limits(task):
    for position, (field, (low, high)) in enumerate(LIMITS[task].items()):
        for value in (low - 1, high + 1, 2**64 + 1, 10**30):
            message = error_message(task, f"{'1 ' * position}{value}".encode())
            assert message == f'{field}: expected an integer from {low} to {high}, found "{value}"'


def arbitrary_inputs(count):
    generator = random.Random(1)
    pieces = [b" ", b"\n", b" 1 ", b" 2 ", b"0", b"1", b"-", b"+", b"_", b"=", BOM]
    for _ in range(count):
        yield b"".join(
            generator.choice(pieces) if generator.random() < 0.95 else generator.randbytes(1)
            for _ in range(generator.randrange(7))
        )


def row_by_the_grammar(data):
    """The row, with n in 0..2 and values in -1..10, or None."""
    tokens = re.findall(rb"[^\x09-\x0d ]+", data.removeprefix(BOM))
    if not tokens or not all(re.fullmatch(rb"[+-]?[0-9]+", token) for token in tokens):
        return None
    n, *row = map(int, tokens)
    return row if len(row) == n <= 2 and all(-1 <= value <= 10 for value in row) else None


@pytest.mark.parametrize(("window", "batch"), [(1, 1), (3, 2), (1000, 1000)])
def test_arbitrary_bytes_follow_the_grammar(monkeypatch, window, batch):
    monkeypatch.setattr(reader, "WINDOW_BYTES", window)
    monkeypatch.setattr(reader, "BATCH_TOKENS", batch)
    accepted = 0
    for data in arbitrary_inputs(10_000):
        try:
            row = read_row(data, (0, 2), (-1, 10))
            accepted += 1
        except InputError:
            row = None
        assert row == row_by_the_grammar(data), data
    assert accepted > 300


@pytest.mark.parametrize("task", TASKS)
def test_arbitrary_bytes_get_an_answer_or_one_error_line(task):
    for data in arbitrary_inputs(500):
        code, stdout, stderr = run_task(task, data)
        assert re.fullmatch(r"0:[ -~\n]+\n:|2::error: [ -~]+\n", f"{code}:{stdout}:{stderr}")


def test_unread_tokens_are_never_split():
    data = b"11 " * 2_000_000
    tracemalloc.start()
    message = error_message("predict-diff", data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert message == 'input: expected end of input, found "11"'
    assert peak < 2 * len(data)

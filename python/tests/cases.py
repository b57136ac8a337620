"""Seeded rows, and ways to put them through a task."""

import random

from gamedp.registry import run_task


def random_row(n, low, high):
    generator = random.Random(f"{n} {low} {high}")
    return [generator.randint(low, high) for _ in range(n)]


def small_rows(low, high, shortest=1):
    """Rows of up to 9 values: the extremes, many that are full of ties, and some that are not."""
    generator = random.Random(f"{low} {high}")
    for n in range(shortest, 10):
        yield [low] * n
        yield [high] * n
        for least, most in [(max(low, -2), 2), (max(low, -9), 9), (low, high)] * 6:
            yield [generator.randint(least, most) for _ in range(n)]


def output(task, *fields):
    """The stdout of a task that succeeds on these fields."""
    code, stdout, stderr = run_task(task.encode(), " ".join(map(str, fields)).encode())
    assert (code, stderr) == (0, "")
    return stdout


def on_row(task, row):
    return output(task, len(row), *row)


def error_message(task, data):
    """The message of a task that refuses this input, without its prefix and line end."""
    code, stdout, stderr = run_task(task.encode(), data)
    assert (code, stdout, stderr[:7], stderr[-1]) == (2, "", "error: ", "\n")
    return stderr[7:-1]


def line(*fields):
    return " ".join(str(f).lower() if isinstance(f, bool) else str(f) for f in fields) + "\n"

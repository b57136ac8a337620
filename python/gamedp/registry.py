"""Finds a task by name and runs it, for a single case and for the serve loop alike."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from gamedp.errors import DisagreementError, InputError, describe_token

MAX_INPUT_BYTES = 64 << 20

# The task `some-name` is the function `run` in tasks/some_name.py.
TASKS = (
    b"classify",
    b"coins-line-1",
    b"coins-line-2",
    b"coins-line-3",
    b"crossover",
    b"divisor-game",
    b"end-bonus",
    b"first-can-win",
    b"first-move",
    b"linear-diff",
    b"max-collect",
    b"memo-vs-table",
    b"move-sequence",
    b"oracle-fuzz",
    b"predict-diff",
    b"range-queries",
    b"rolling-diff",
    b"stone-game-2",
    b"stone-game-3",
    b"stone-game-k",
    b"winner-scores",
)


@cache
def load_task(name: bytes) -> Callable[[bytes], str]:
    """Import a task when it is first asked for, so that a single case does not pay for them all."""
    if name not in TASKS:
        raise InputError("task", "a known task", describe_token(name))
    module = import_module("gamedp.tasks." + name.decode().replace("-", "_"))
    run: Callable[[bytes], str] = module.run
    return run


def run_task(name: bytes, data: bytes | None) -> tuple[int, str, str]:
    """The exit code, stdout and stderr of a task. `data` is None if the input was too large."""
    try:
        run = load_task(name)
        if data is None:
            raise InputError("input", f"at most {MAX_INPUT_BYTES} bytes", "more")
        return 0, run(data), ""
    except DisagreementError as error:
        return 1, str(error), ""
    except InputError as error:
        return 2, "", str(error)

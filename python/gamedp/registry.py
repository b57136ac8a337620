"""Finds a task by name and runs it. Both ways of calling the program end in `answer`."""

from gamedp.errors import DisagreementError, InputError, show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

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

_imported: "dict[bytes, Callable[[bytes], str]]" = {}


def _import_task(name: bytes) -> "Callable[[bytes], str]":
    if name not in TASKS:
        raise InputError("task", "a known task", show(name))
    module = __import__("gamedp.tasks." + name.decode().replace("-", "_"), fromlist=["run"])
    _imported[name] = module.run
    return _imported[name]


def answer(name: bytes, data: bytes | None) -> tuple[int, str, str]:
    """The exit code, stdout and stderr of a task, in ASCII. None stands for too large an input."""
    try:
        run = _imported.get(name) or _import_task(name)
        if data is None:
            raise InputError("input", f"at most {MAX_INPUT_BYTES} bytes", "more")
        return 0, run(data), ""
    except DisagreementError as error:
        return 1, str(error), ""
    except InputError as error:
        return 2, "", str(error)

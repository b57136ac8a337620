"""Hides the server's frames, which lie under the program's, from the recursion limit and traces."""

import _thread
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import TracebackType
    from typing import Any

# They are warm.py itself, start, fork_cases and Case.run.
SERVER_FRAMES = 4
LARGEST_INT = 2**31 - 1
THREAD_STARTERS = ("start_new", "start_new_thread", "start_joinable_thread")


def hide_from_limit() -> None:
    """Gives the program as many frames as it has in a fresh process, under any limit it sets."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def getrecursionlimit() -> int:
        return get_limit() - SERVER_FRAMES

    def setrecursionlimit(limit: int, /) -> None:
        is_usual = isinstance(limit, int) and 0 < limit <= LARGEST_INT - SERVER_FRAMES
        set_limit(limit + SERVER_FRAMES if is_usual else limit)

    setrecursionlimit(get_limit())
    vars(sys).update(getrecursionlimit=getrecursionlimit, setrecursionlimit=setrecursionlimit)
    # The raised limit holds for every thread, so each new one needs as many frames under it.
    for module in filter(None, (_thread, sys.modules.get("threading"))):
        for name, value in list(vars(module).items()):
            if name.lstrip("_") in THREAD_STARTERS:
                setattr(module, name, with_frames_under(value))


def with_frames_under(start_thread: "Callable[..., object]") -> "Callable[..., object]":
    def start(function: "Callable[..., object]", /, *rest: "Any", **options: "Any") -> object:
        def descend(frames: int, arguments: "Any", keywords: "Any") -> object:
            if frames == SERVER_FRAMES:
                return function(*arguments, **keywords)
            return descend(frames + 1, arguments, keywords)

        def run(*arguments: object, **keywords: object) -> object:
            return descend(2, arguments, keywords)

        return start_thread(run, *rest, **options)

    return start


def hide_from_traceback() -> None:
    """Takes the server's frames out of the traceback that the interpreter is about to print."""
    hook = sys.excepthook

    def trim(kind: type, error: BaseException, traceback: "TracebackType | None") -> None:
        sys.excepthook = hook
        for _ in range(SERVER_FRAMES):
            traceback = traceback and traceback.tb_next
        hook(kind, error.with_traceback(traceback), traceback)

    sys.excepthook = trim

"""Runs one case in a fork of warm.py, as the interpreter runs a file.

The program takes over the real `__main__` module, and its exceptions travel up to the interpreter,
so the fork can end just as a fresh process does. That shutdown costs more than all the rest of a
small case, so it is skipped when nothing is left that it could run or flush.
"""

import _thread
import _weakref
import gc
import io
import os
import sys

from warm_program import Program

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType

# These frames lie under the program's: warm.py itself, and Case.run.
SERVER_FRAMES = 2
LARGEST_INT = 2**31 - 1
FILE_TYPES = {io.FileIO, io.BufferedReader, io.TextIOWrapper}
GENERATOR = type(item for item in "")
FUNCTION = type(lambda: None)


def hide_server_frames_from_limit() -> None:
    """Gives the program as many frames as it has in a fresh process, under any limit it sets."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def getrecursionlimit() -> int:
        return get_limit() - SERVER_FRAMES

    def setrecursionlimit(limit: int, /) -> None:
        is_usual = isinstance(limit, int) and 0 < limit <= LARGEST_INT - SERVER_FRAMES
        set_limit(limit + SERVER_FRAMES if is_usual else limit)

    setrecursionlimit(get_limit())
    vars(sys).update(getrecursionlimit=getrecursionlimit, setrecursionlimit=setrecursionlimit)


def hide_server_frames_from_traceback() -> None:
    """Takes the server's frames out of the traceback that the interpreter is about to print."""
    hook = sys.excepthook

    def trim(kind: type, error: BaseException, traceback: "TracebackType | None") -> None:
        sys.excepthook = hook
        for _ in range(SERVER_FRAMES):
            traceback = traceback and traceback.tb_next
        hook(kind, error.with_traceback(traceback), traceback)

    sys.excepthook = trim


def count_exit_handlers() -> int:
    atexit = sys.modules.get("atexit")
    return int(atexit._ncallbacks()) if atexit else 0


def has_finalizer(item: object) -> bool:
    """Tells whether freeing the object, or an instance if it is a class, might print anything."""
    if isinstance(item, type):
        return hasattr(item, "__del__")
    if isinstance(item, _weakref.ref):
        # Abstract base classes clear their caches with a built-in callback of this name.
        callback = item.__callback__
        return callback is not None and getattr(callback, "__name__", "") != "_destroy"
    if type(item) in FILE_TYPES and isinstance(item, io.IOBase):
        # Closing a reader matters only if it closes stdout or stderr, which are flushed by then.
        return not item.closed and item.writable()
    if isinstance(item, GENERATOR):
        return item.gi_frame is not None and item.gi_code.co_name != "<genexpr>"
    return type(item) not in (io.BytesIO, io.StringIO)


def any_finalizer() -> bool:
    """Tells whether any object that the case made has a finalizer that might print."""
    objects = gc.get_objects()
    kinds = set(map(type, objects))
    if _weakref.ProxyType in kinds or _weakref.CallableProxyType in kinds:
        return True
    suspects = {
        kind for kind in kinds if issubclass(kind, (type, _weakref.ref)) or hasattr(kind, "__del__")
    }
    return bool(suspects) and any(has_finalizer(item) for item in objects if type(item) in suspects)


class Case:
    """It is made once, in the server, so that a fork has little left to do."""

    def __init__(self, program: Program) -> None:
        self.code = program.code
        self.globals = vars(sys.modules["__main__"])
        self.fresh_globals = {
            name: value for name, value in self.globals.items() if name.startswith("__")
        }
        loader = type(self.globals["__loader__"])("__main__", program.file)
        self.fresh_globals.update(__doc__=None, __file__=program.file, __loader__=loader)
        self.numpy_random = sys.modules.get("numpy.random")
        self.streams = (sys.stdout, sys.stderr)
        self.exit_handlers = count_exit_handlers()
        self.module_count = len(sys.modules)
        # The collector can hide objects from any_finalizer, and ctypes can fill C's own buffers.
        self.may_skip_shutdown = not (program.names & {"gc", "ctypes"} or sys.flags.dev_mode)
        self.may_skip_shutdown &= program.has_only_safe_imports
        # A new thread has no server frames under it, so a higher limit would give it too many.
        if program.has_only_safe_imports and "threading" not in program.imports:
            hide_server_frames_from_limit()

    def run(self) -> None:
        # The standard `random` module seeds itself again after a fork, but NumPy's does not.
        if self.numpy_random:
            self.numpy_random.seed()
        # The server's objects are kept, because freeing them would copy the pages that they are on.
        self.server_globals = self.globals.copy()
        self.globals.clear()
        self.globals.update(self.fresh_globals)
        try:
            # Unlike exec, a call adds the same depth in every version of Python.
            FUNCTION(self.code, self.globals)()
        except SystemExit as request:
            if request.code is None or (type(request.code) is int and 0 <= request.code < 256):
                self.end(request.code or 0)
            gc.unfreeze()
            raise
        except BaseException:
            hide_server_frames_from_traceback()
            gc.unfreeze()
            raise
        self.end(0)
        gc.unfreeze()

    def end(self, code: int) -> None:
        """Exits at once if the interpreter's shutdown would do nothing but flush the streams."""
        try:
            if self.may_skip_shutdown and self.is_idle():
                sys.stderr.flush()
                sys.stdout.flush()
                os._exit(code)
        except (OSError, ValueError):
            # A stream is closed or detached, and the interpreter knows best what follows from that.
            return

    def is_idle(self) -> bool:
        return (
            (sys.stdout, sys.stderr) == self.streams
            and _thread._count() == 0
            and count_exit_handlers() == self.exit_handlers
            and len(sys.modules) == self.module_count
            and not any_finalizer()
        )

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

import warm_frames
from warm_program import Program

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FunctionType, GeneratorType

FILE_TYPES = {io.FileIO, io.BufferedReader, io.TextIOWrapper}
# These only tidy the caches of abstract base classes, and sets such as that of all threads.
QUIET_CALLBACKS = {
    "weakref._destroy",
    "ReferenceType._destroy",
    "WeakSet.__init__.<locals>._remove",
}
GENERATOR: "type[GeneratorType[object]]" = type(item for item in "")  # type: ignore[assignment]
FUNCTION: "type[FunctionType]" = type(lambda: None)  # type: ignore[assignment]
PROCESS_EVENTS = {"os.fork", "os.forkpty", "os.posix_spawn", "os.system", "subprocess.Popen"}
# With only safe imports, a program needs a name that starts like this to start a process.
PROCESS_NAMES = ("fork", "popen", "posix_spawn", "spawn", "system", "eval", "exec", "getattr")


def stop_at_new_process(event: str, arguments: object) -> None:
    """Kills a case that starts a process, which could go on printing during later cases."""
    if event in PROCESS_EVENTS:
        os.kill(os.getpid(), 9)


def count_exit_handlers() -> int:
    atexit = sys.modules.get("atexit")
    return int(atexit._ncallbacks()) if atexit else 0


def has_finalizer(item: object) -> bool:
    """Tells whether freeing the object, or an instance if it is a class, might print anything."""
    if isinstance(item, type):
        return hasattr(item, "__del__")
    if isinstance(item, _weakref.ref):
        callback = item.__callback__
        return callback is not None and getattr(callback, "__qualname__", "") not in QUIET_CALLBACKS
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
    """It is made once, in the forker, and turns `__main__` into the program's empty module."""

    def __init__(self, program: Program) -> None:
        self.code = program.code
        self.globals = vars(sys.modules["__main__"])
        for name in [name for name in self.globals if not name.startswith("__")]:
            del self.globals[name]
        loader = type(self.globals["__loader__"])("__main__", program.file)
        self.globals.update(__doc__=None, __file__=program.file, __loader__=loader)
        self.numpy_random = sys.modules.get("numpy.random")
        self.streams = (sys.stdout, sys.stderr)
        self.exit_handlers = count_exit_handlers()
        self.module_count = len(sys.modules)
        # The collector can hide objects from any_finalizer, and ctypes can fill C's own buffers.
        self.may_skip_shutdown = not (program.names & {"gc", "ctypes"} or sys.flags.dev_mode)
        self.may_skip_shutdown &= program.has_only_safe_imports
        # Joining threads is the shutdown's first step. It is left to the interpreter where threads
        # could tell: `__file__` is gone by then, and Python 3.12 refuses to start new ones.
        self.may_join_threads = (
            "threading" in program.imports
            and "threading" in sys.modules
            and "__file__" not in program.names
            and sys.version_info[:2] != (3, 12)
        )
        self.may_start_process = not program.has_only_safe_imports or any(
            name.startswith(PROCESS_NAMES) for name in program.names
        )
        warm_frames.hide_from_limit()

    def run(self) -> None:
        # The standard `random` module seeds itself again after a fork, but NumPy's does not.
        if self.numpy_random:
            self.numpy_random.seed()
        if self.may_start_process:
            sys.addaudithook(stop_at_new_process)
        try:
            # Unlike exec, a call adds the same depth in every version of Python.
            FUNCTION(self.code, self.globals)()
        except SystemExit as request:
            if request.code is None or (type(request.code) is int and 0 <= request.code < 256):
                self.end(request.code or 0)
            gc.unfreeze()
            raise
        except BaseException:
            warm_frames.hide_from_traceback()
            gc.unfreeze()
            raise
        self.end(0)
        gc.unfreeze()

    def end(self, code: int) -> None:
        """Exits at once if the interpreter's shutdown would do nothing but flush the streams."""
        try:
            if self.may_join_threads and self.streams == (sys.stdout, sys.stderr):
                sys.stderr.flush()
                sys.stdout.flush()
                sys.modules["threading"]._shutdown()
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
            and self.has_loaded_only_codecs()
            and not any_finalizer()
        )

    def has_loaded_only_codecs(self) -> bool:
        """A call such as `text.encode("utf-16")` loads a module, which has nothing to shut down."""
        if len(sys.modules) <= self.module_count:
            return len(sys.modules) == self.module_count
        return all(name.startswith("encodings.") for name in list(sys.modules)[self.module_count :])

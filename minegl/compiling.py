"""Lets a program stay responsive, and quit promptly, while numba compiles. Importing this needs no numba."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

WATCH_EVERY = 1 / 10  # seconds

interrupted = threading.Event()
"""It is set when Ctrl-C is pressed inside `ctrl_c_cancels`."""

_watchers: list[Callable[[], None]] = []


class Cancelled(SystemExit):
    """The user has asked to quit during a compile. If nothing catches it, the program ends quietly."""


def checkpoint() -> None:
    """This is called between the compiler's passes, and while waiting for another process to compile."""
    if interrupted.is_set():
        raise Cancelled
    for watcher in list(_watchers):
        watcher()


@contextmanager
def while_compiling(callback: Callable[[], None]) -> Iterator[None]:
    """Call `callback` now and then while this thread compiles. It may raise `Cancelled`."""
    thread, due = threading.current_thread(), 0.0

    def watcher() -> None:
        nonlocal due
        if threading.current_thread() is thread and time.perf_counter() >= due:
            callback()
            due = time.perf_counter() + WATCH_EVERY

    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.remove(watcher)


@contextmanager
def ctrl_c_cancels() -> Iterator[None]:
    """Make Ctrl-C stop the compiler on every thread.

    By itself, Python raises KeyboardInterrupt only on the main thread, and then waits for the others.
    """

    def interrupt(*_: object) -> None:
        interrupted.set()
        raise KeyboardInterrupt

    interrupted.clear()
    with ExitStack() as cleanup:
        # A shell's background job ignores Ctrl-C, and a calling program may have a handler of its own.
        is_default = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if is_default and threading.current_thread() is threading.main_thread():
            cleanup.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupt))
        yield

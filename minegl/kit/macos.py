"""Makes quitting on macOS act as closing the window."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

TERMINATE_CANCEL = 0  # AppKit's NSTerminateCancel.


@contextmanager
def quit_closes_windows() -> Iterator[None]:
    """Cmd-Q and the Quit menu send `terminate:`, which would end the process with no chance to save."""
    # Importing pyglet.app points these signals at `terminate:` too, and they would stay so after the window.
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    import_module("pyglet.app")
    for number, handler in handlers.items():
        signal.signal(number, handler)

    application = _cocoa().ObjCClass("NSApplication").sharedApplication()
    previous = application.delegate()
    delegate, _ = _delegate()
    application.setDelegate_(delegate)
    try:
        yield
    finally:
        application.setDelegate_(previous)


@cache
def _delegate() -> tuple[Any, Any]:
    """An application delegate and its class. The cache keeps both alive, which AppKit does not do."""
    cocoa = _cocoa()
    subclass = cocoa.ObjCSubclass("NSObject", "MineglDelegate")

    def applicationShouldTerminate_(self: object, sender: object) -> int:
        for window in list(import_module("pyglet.app").windows):
            window.dispatch_event("on_close")
        return TERMINATE_CANCEL

    subclass.method("Q@")(applicationShouldTerminate_)  # It returns an NSUInteger, and takes an object.
    return cocoa.ObjCClass("MineglDelegate").alloc().init(), subclass


def _cocoa() -> Any:
    return import_module("pyglet.libs.darwin.cocoapy")

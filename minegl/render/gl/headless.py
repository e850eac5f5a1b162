"""A context and a framebuffer that need no display.

A thread has one current context, and every OpenGL call goes to that one. So a `Headless` takes the thread
whenever it is used. If it took the thread from a window, it gives it back when its work is done.
"""

import ctypes
import os
import sys
import threading
from collections.abc import Callable
from operator import index
from typing import Any, Self

import moderngl
from PIL import Image

from minegl.errors import BadValue, MineglError
from minegl.render.gl.bindings import LIBEGL, LIBGL, Binding, bind, current_binding, is_current, unbind
from minegl.render.gl.driver import Driver, no_gl
from minegl.render.gl.enums import READ_FRAMEBUFFER, READ_FRAMEBUFFER_BINDING, RGBA, UNSIGNED_BYTE


class _ThreadState(threading.local):
    def __init__(self) -> None:
        # The headless contexts that this thread made, with the one that it used last at the end.
        self.contexts: dict[moderngl.Context, Binding] = {}
        # The context that they took the thread from, until it is given back. It is usually a window's.
        self.window: Binding | None = None


_THREAD = _ThreadState()
_CONTEXTS: set[moderngl.Context] = set()  # The headless contexts of all threads.
_PROCESSES: set[int] = set()  # The processes that have made one: this one, or one that it was forked from.


class Headless:
    """A place to draw with no display. It can live beside windows and beside others of its kind."""

    def __init__(self, width: int, height: int) -> None:
        check_resolution(width, height)
        check_process()
        self._ctx = _create_context()
        self._wrap(self._ctx, "clear", finishes=False)
        self._framebuffer: moderngl.Framebuffer | None = None
        try:
            self.resize(width, height)
        except MineglError:
            self.release()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    @property
    def ctx(self) -> moderngl.Context:
        """The context, made current."""
        self._take_thread()
        return self._ctx

    @property
    def framebuffer(self) -> moderngl.Framebuffer:
        """What is drawn into."""
        self._take_thread()
        # Its methods take the thread again. A look at its size must not keep the thread from a window.
        restore_window_context()
        assert self._framebuffer
        return self._framebuffer

    def resize(self, width: int, height: int) -> None:
        """Put a new framebuffer in use, cleared to transparent."""
        check_resolution(width, height)
        ctx, old = self.ctx, self._framebuffer
        try:
            if max(width, height) > (most := ctx.info["GL_MAX_RENDERBUFFER_SIZE"]):
                raise BadValue(
                    f"{width}x{height} is past this driver's limit of {most} a side; "
                    "only a flat `snapshot` or render can be larger"
                )
            new = self._framebuffer = ctx.framebuffer([ctx.renderbuffer((width, height))])
            self._wrap(new, "use", "clear", finishes=False)
            self._wrap(new, "read", "read_into", finishes=True)
            new.use()
            new.clear()
            if old:
                old.color_attachments[0].release()
                old.release()
        finally:
            restore_window_context()

    def image(self, mode: str = "RGB") -> Image.Image:
        """The framebuffer as a picture. In "RGBA", what was never drawn on is transparent."""
        framebuffer = self.framebuffer
        return _picture(framebuffer.read(components=4), framebuffer.size, mode)

    def release(self) -> None:
        """Free the context and all that is in it."""
        if not make_current(self._ctx):
            return
        unbind()  # EGL would keep a released context current, and no window could open after that.
        self._ctx.release()
        _CONTEXTS.remove(self._ctx)
        del _THREAD.contexts[self._ctx]
        _resume()

    def _take_thread(self) -> None:
        if not make_current(self._ctx):
            raise MineglError("this Headless has been released; make a new one")

    def _wrap(self, owner: object, *names: str, finishes: bool) -> None:
        """Have these moderngl methods take the thread. Those that finish a picture also give it back."""

        def wrapped(method: Callable[..., Any]) -> Callable[..., Any]:
            def call(*arguments: Any, **options: Any) -> Any:
                self._take_thread()
                try:
                    return method(*arguments, **options)
                finally:
                    if finishes:
                        restore_window_context()

            return call

        for name in names:
            setattr(owner, name, wrapped(getattr(owner, name)))


def make_current(ctx: moderngl.Context) -> bool:
    """Switch to `ctx` if it is a Headless's. False if it has been released."""
    if isinstance(ctx.mglo, moderngl.InvalidObject):
        return False
    if ctx not in _CONTEXTS:
        restore_window_context()
    elif ctx not in _THREAD.contexts:
        raise MineglError(
            "a Headless works only on the thread that made it; make one here, or use `snapshot`"
        )
    else:
        binding = _THREAD.contexts[ctx] = _THREAD.contexts.pop(ctx)  # This moves it to the end.
        if not is_current(binding):
            _note_window()
            bind(binding)
    return True


def restore_window_context() -> None:
    """If a Headless took this thread from a window, make the window's context current again."""
    window, _THREAD.window = _THREAD.window, None
    if window and not _window_binding():
        bind(window)


def make_way() -> None:
    """Take the thread from any Headless, so that a window can open."""
    restore_window_context()
    if _THREAD.contexts and not _window_binding():
        unbind()


def _create_context() -> moderngl.Context:
    """A new headless context, made current."""
    options: dict[str, Any] = {}
    if sys.platform == "linux":
        options = {"backend": "egl", "libegl": LIBEGL, "libgl": LIBGL}
    # moderngl makes each new context the one that `get_context` gives, but that one belongs to the caller.
    store = moderngl._store  # type: ignore[attr-defined]
    callers = store.default_context
    try:
        _note_window()
        unbind()
        ctx = moderngl.create_context(330, standalone=True, **options)
        if not (binding := current_binding()):
            raise OSError("a new context did not become current")
    except Exception as error:  # moderngl raises nothing more exact.
        _resume()
        raise no_gl(error) from error
    finally:
        store.default_context = callers
    _PROCESSES.add(os.getpid())
    _CONTEXTS.add(ctx)
    _THREAD.contexts[ctx] = binding
    return ctx


def _window_binding() -> Binding | None:
    """The current context, unless it is a Headless's."""
    binding = current_binding()
    return None if binding in _THREAD.contexts.values() else binding


def _note_window() -> None:
    _THREAD.window = _window_binding() or _THREAD.window


def _resume() -> None:
    """Give an idle thread back to its window, or else to the Headless that was used last."""
    if _THREAD.window:
        restore_window_context()
    elif _THREAD.contexts:
        bind([*_THREAD.contexts.values()][-1])


def read_image(ctx: moderngl.Context) -> Image.Image:
    """The viewport in use, as an RGB picture: a screenshot of a window."""
    make_current(ctx)
    gl = Driver(ctx)
    target, reading = gl.target(), gl.get(READ_FRAMEBUFFER_BINDING)
    pixels = ctypes.create_string_buffer(4 * target.viewport.area)
    gl.glBindFramebuffer(READ_FRAMEBUFFER, target.framebuffer)
    gl.glReadPixels(*target.viewport, RGBA, UNSIGNED_BYTE, pixels)
    gl.glBindFramebuffer(READ_FRAMEBUFFER, reading)
    restore_window_context()
    return _picture(pixels.raw, target.size, "RGB")


def check_process() -> None:
    """Refuse to draw in a forked child: a driver's threads do not survive `fork`, so it would hang."""
    if _PROCESSES - {os.getpid()}:
        raise MineglError('OpenGL cannot be used after a fork; use multiprocessing.get_context("spawn")')


def check_resolution(width: int, height: int) -> None:
    if index(width) < 1 or index(height) < 1:
        raise BadValue(f"a picture must be at least 1x1 pixels, not {width}x{height}")


def _picture(pixels: bytes, size: tuple[int, int], mode: str) -> Image.Image:
    if mode == "RGB":
        return Image.frombytes("RGB", size, pixels, "raw", "RGBX", 0, -1)
    return Image.frombytes("RGBa", size, pixels, "raw", "RGBa", 0, -1).convert("RGBA").convert(mode)

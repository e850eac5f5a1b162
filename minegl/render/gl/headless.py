"""A context and a framebuffer that need no display."""

import ctypes
import os
import sys
import threading
from operator import index
from typing import Any, Self

import moderngl
from PIL import Image

from minegl.errors import BadValue, MineglError
from minegl.render.gl.driver import Driver, no_gl
from minegl.render.gl.enums import READ_FRAMEBUFFER, READ_FRAMEBUFFER_BINDING, RGBA, UNSIGNED_BYTE


class _Contexts(threading.local):
    def __init__(self) -> None:
        self.alive: list[moderngl.Context] = []  # this thread's headless contexts; the last is current


_CONTEXTS = _Contexts()
_HEADLESS: set[int] = set()  # the ids of every thread's
_PROCESSES: set[int] = set()  # that have made a context: this one, or one that it was forked from


class Headless:
    """Several can be alive at once: each makes itself current when it or its renderer is used."""

    def __init__(self, width: int, height: int) -> None:
        check_resolution(width, height)
        check_process()
        options: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
        try:
            self._ctx = moderngl.create_context(330, standalone=True, **options)
        except Exception as error:  # moderngl raises nothing more exact
            raise no_gl(error) from error
        _PROCESSES.add(os.getpid())
        _CONTEXTS.alive.append(self._ctx)
        _HEADLESS.add(id(self._ctx))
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
        self._enter()
        return self._ctx

    @property
    def framebuffer(self) -> moderngl.Framebuffer:
        """What is drawn into, with its context made current."""
        self._enter()
        assert self._framebuffer
        return self._framebuffer

    def resize(self, width: int, height: int) -> None:
        """Put a new framebuffer in use, cleared to transparent."""
        check_resolution(width, height)
        ctx, old = self.ctx, self._framebuffer
        if max(width, height) > (most := ctx.info["GL_MAX_RENDERBUFFER_SIZE"]):
            raise BadValue(
                f"{width}x{height} is past this driver's limit of {most} a side; "
                "only a flat `snapshot` or render can be larger"
            )
        self._framebuffer = ctx.framebuffer([ctx.renderbuffer((width, height))])
        self._framebuffer.use()
        self._framebuffer.clear()
        if old:
            old.color_attachments[0].release()
            old.release()

    def image(self, mode: str = "RGB") -> Image.Image:
        """The framebuffer as a picture. In "RGBA", what was never drawn on is transparent."""
        framebuffer = self.framebuffer
        return _picture(framebuffer.read(components=4), framebuffer.size, mode)

    def release(self) -> None:
        """Free the context and all that is in it."""
        if make_current(self._ctx):
            self._ctx.__exit__(None, None, None)  # releasing does not unbind, which breaks a later window
            self._ctx.release()
            _HEADLESS.remove(id(_CONTEXTS.alive.pop()))
            if _CONTEXTS.alive:
                _CONTEXTS.alive[-1].__enter__()

    def _enter(self) -> None:
        if not make_current(self._ctx):
            raise MineglError("this Headless has been released; make a new one")


def make_current(ctx: moderngl.Context) -> bool:
    """Switch to `ctx` if it is a Headless's. False if it has been released."""
    alive = _CONTEXTS.alive
    if id(ctx) in _HEADLESS and not (alive and alive[-1] is ctx):
        if not any(other is ctx for other in alive):
            raise MineglError(
                "a Headless works only on the thread that made it; make one here, or use `snapshot`"
            )
        alive[:] = [*(other for other in alive if other is not ctx), ctx]
        ctx.__enter__()
    return not isinstance(ctx.mglo, moderngl.InvalidObject)


def read_image(ctx: moderngl.Context) -> Image.Image:
    """The viewport in use, as an RGB picture: a screenshot of a window."""
    make_current(ctx)
    gl = Driver(ctx)
    target, reading = gl.target(), gl.get(READ_FRAMEBUFFER_BINDING)
    pixels = ctypes.create_string_buffer(4 * target.viewport.area)
    gl.glBindFramebuffer(READ_FRAMEBUFFER, target.framebuffer)
    gl.glReadPixels(*target.viewport, RGBA, UNSIGNED_BYTE, pixels)
    gl.glBindFramebuffer(READ_FRAMEBUFFER, reading)
    return _picture(pixels.raw, target.size, "RGB")


def check_process() -> None:
    """A driver's threads do not survive `fork`, so drawing in the child would wait for ever."""
    if _PROCESSES - {os.getpid()}:
        raise MineglError('OpenGL cannot be used after a fork; use multiprocessing.get_context("spawn")')


def check_resolution(width: int, height: int) -> None:
    if index(width) < 1 or index(height) < 1:
        raise BadValue(f"a picture must be at least 1x1 pixels, not {width}x{height}")


def _picture(pixels: bytes, size: tuple[int, int], mode: str) -> Image.Image:
    if mode == "RGB":
        return Image.frombytes("RGB", size, pixels, "raw", "RGBX", 0, -1)
    return Image.frombytes("RGBa", size, pixels, "raw", "RGBa", 0, -1).convert("RGBA").convert(mode)

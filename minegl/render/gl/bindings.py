"""Which OpenGL context is current on this thread, whoever made it, and how to make it current again.

moderngl cannot do this for us. Its `with ctx` forgets the context from before on Linux, where a window
usually draws through GLX and a `Headless` through EGL, and neither can start while the other is current.
"""

import ctypes
import os
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

# moderngl reads the same variables, so we both speak to the same libraries.
LIBEGL = os.environ.get("GLCONTEXT_LINUX_LIBEGL") or "libEGL.so.1"
LIBGL = os.environ.get("GLCONTEXT_LINUX_LIBGL") or "libGL.so.1"
OPENGL32 = os.environ.get("GLCONTEXT_WIN_LIBGL") or "opengl32.dll"
FRAMEWORK = "/System/Library/Frameworks/OpenGL.framework/OpenGL"

EGL_DRAW, EGL_READ = 0x3059, 0x305A


class Api(NamedTuple):
    """One system's call that makes a context current, and the calls that read its arguments back."""

    make_current: Callable[..., object]
    queries: tuple[Callable[[], int | None], ...]  # The last one gives the context.
    x_socket: Callable[..., int] | None = None  # For GLX, this gives a display's file descriptor.


class Binding(NamedTuple):
    """A context, with the display and surfaces that it was current on."""

    api: Api
    handles: tuple[int | None, ...]
    x_socket: tuple[int, int | None] | None = None  # The display's file descriptor, and its inode.


def current_binding() -> Binding | None:
    for api in _apis():
        if api.queries[-1]():
            handles = tuple(query() for query in api.queries)
            if not api.x_socket:
                return Binding(api, handles)
            descriptor = api.x_socket(ctypes.c_void_p(handles[0]))
            return Binding(api, handles, (descriptor, _inode(descriptor)))
    return None


def is_current(binding: Binding) -> bool:
    """Whether its context is current. This is quicker than asking for the whole binding."""
    return binding.api.queries[-1]() == binding.handles[-1]


def bind(binding: Binding) -> None:
    """Make this binding the thread's current one."""
    if binding.x_socket and _inode(binding.x_socket[0]) != binding.x_socket[1]:
        return  # Its display has been closed, as by `pygame.quit`, and GLX would crash.
    before = current_binding()
    if before and before.api is not binding.api:
        unbind()
    binding.api.make_current(*map(ctypes.c_void_p, binding.handles))


def unbind() -> None:
    """Leave the thread with no current context."""
    if binding := current_binding():
        handles: list[int | None] = [None] * len(binding.handles)
        if sys.platform == "linux":
            handles[0] = binding.handles[0]  # EGL and GLX still need their display.
        binding.api.make_current(*map(ctypes.c_void_p, handles))


@cache
def _apis() -> list[Api]:
    """Raises OSError on a machine that has no OpenGL."""
    if sys.platform == "win32":
        wgl = ctypes.WinDLL(OPENGL32)
        return [Api(wgl.wglMakeCurrent, (_query(wgl.wglGetCurrentDC), _query(wgl.wglGetCurrentContext)))]
    if sys.platform == "darwin":
        cgl = ctypes.CDLL(FRAMEWORK)
        return [Api(cgl.CGLSetCurrentContext, (_query(cgl.CGLGetCurrentContext),))]
    egl, glx = ctypes.CDLL(LIBEGL), ctypes.CDLL(LIBGL)
    egl_queries = (
        _query(egl.eglGetCurrentDisplay),
        _query(egl.eglGetCurrentSurface, EGL_DRAW),
        _query(egl.eglGetCurrentSurface, EGL_READ),
        _query(egl.eglGetCurrentContext),
    )
    glx_queries = (
        _query(glx.glXGetCurrentDisplay),
        _query(glx.glXGetCurrentDrawable),
        _query(glx.glXGetCurrentReadDrawable),
        _query(glx.glXGetCurrentContext),
    )
    return [
        Api(egl.eglMakeCurrent, egl_queries),
        Api(glx.glXMakeContextCurrent, glx_queries, glx.XConnectionNumber),
    ]


def _inode(descriptor: int) -> int | None:
    try:
        return os.fstat(descriptor).st_ino
    except OSError:
        return None


def _query(function: Any, *arguments: int) -> Callable[[], int | None]:
    function.restype = ctypes.c_void_p  # The default, a C int, would cut a 64-bit handle short.
    return partial(function, *arguments)

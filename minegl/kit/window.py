"""A resizable moderngl-window, and the loop that plays a stage in it."""

import signal
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import count
from typing import TYPE_CHECKING, Any, Self

from minegl.errors import BadValue, MineglError
from minegl.kit.clock import Clock
from minegl.kit.controls import Controls
from minegl.kit.input import Input
from minegl.kit.macos import quit_closes_windows
from minegl.kit.stage import Stage

if TYPE_CHECKING:
    import moderngl

FRAME_CAP = 144  # Frames a second, for systems where vsync does not hold the loop back.
CLOSING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")  # No system has them all.


def run(
    stage: Stage, title: str = "", size: tuple[int, int] = (1280, 720), fps: float | None = FRAME_CAP
) -> None:
    """Play a stage in a window of its own, until it stops or the window is closed."""
    with Window(title, size, fps) as window:
        window.play(stage)


class Window:
    """A context manager, inside which Ctrl-C and the other signals to end act as the close button does."""

    def __init__(
        self, title: str = "", size: tuple[int, int] = (1280, 720), fps: float | None = FRAME_CAP
    ) -> None:
        """`fps` caps the frame rate. None turns off the cap, and vsync too."""
        if min(size) < 1 or (fps is not None and fps <= 0):
            raise BadValue(f"a window's size and frame cap must be positive, not {size} and {fps}")
        self._frame_time = 1 / fps if fps else 0.0
        self._controls = Controls()
        with ExitStack() as cleanup:
            if sys.platform == "darwin":
                cleanup.enter_context(quit_closes_windows())
            self._native = _open(size, vsync=fps is not None)
            cleanup.callback(self._native.close)
            self._cleanup = cleanup.pop_all()
        self.ctx: moderngl.Context = self._native.ctx
        self.retitle(title)

        from minegl.kit.events import Events  # It loads OpenGL, so it waits until there is a window.

        self._events = Events(self._native, self._controls)

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            for number in _closing_signals():
                previous = signal.signal(number, self._on_signal)
                self._cleanup.callback(signal.signal, number, previous)
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    @property
    def closing(self) -> bool:
        return bool(self._native.is_closing)

    @property
    def resolution(self) -> tuple[int, int]:
        """The framebuffer's size in pixels. On a dense screen it is more than the window's size."""
        width, height = self._native.buffer_size
        return max(width, 1), max(height, 1)

    def retitle(self, title: str) -> None:
        self._native.title = f"minegl: {title}" if title else "minegl"

    def play(
        self,
        stage: Stage,
        *,
        frames: int | None = None,
        script: Iterable[Input] = (),
        record: list[Input] | None = None,
    ) -> None:
        """Tick and draw until the stage stops, the window is closed or `frames` have been shown.

        `script` stands in for the player for as long as it lasts. Each tick's input is appended to `record`.
        """
        from minegl.render import Renderer

        clock, scripted, last = Clock(), iter(script), time.perf_counter()
        with Renderer(self.ctx, stage.world) as renderer, stage.speaker.connected():
            for frame in count() if frames is None else range(frames):
                now = time.perf_counter()
                for _ in range(clock.advance(now - last if frame else 0)):
                    taken = next(scripted, None) or self._take(stage)
                    if record is not None:
                        record.append(taken)
                    stage.tick(taken)
                    if stage.stopped:
                        break
                if stage.stopped or self.closing:
                    break
                self._capture(stage.captures_mouse)
                self._native.use()
                stage.draw(renderer, self.resolution, clock.blend)
                self._native.swap_buffers()
                last = now
                if (spare := now + self._frame_time - time.perf_counter()) > 0:
                    time.sleep(spare)

    def _take(self, stage: Stage) -> Input:
        pointer, resolution = self._controls.pointer, self.resolution
        camera = stage.view(resolution)
        return self._controls.take(
            camera.to_world(pointer, resolution), camera.pick(stage.world, pointer, resolution)
        )

    def _capture(self, wanted: bool) -> None:
        if wanted != self._controls.captured:
            self._controls.captured = self._native.mouse_exclusivity = wanted

    def _on_signal(self, number: int, _: object) -> None:
        if self.closing and number == signal.SIGINT:
            raise KeyboardInterrupt  # A second Ctrl-C gets out of a tick that never ends.
        self._native.is_closing = True


def _closing_signals() -> list[signal.Signals]:
    found = [number for number in signal.Signals if number.name in CLOSING_SIGNALS]
    # `nohup` ignores SIGHUP so that a program outlives its terminal, and that wish stands.
    return [
        number for number in found if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN
    ]


def _open(size: tuple[int, int], *, vsync: bool) -> Any:
    import pyglet

    from minegl.render.gl.driver import no_gl
    from minegl.render.gl.headless import make_way

    make_way()
    pyglet.options["shadow_window"] = False
    try:
        from moderngl_window.context.pyglet.window import Window as Native

        return Native(title="minegl", size=size, vsync=vsync, aspect_ratio=None, samples=0)
    except Exception as error:  # The libraries' errors have no common base.
        if type(error).__name__ == "NoSuchDisplayException":
            raise MineglError(
                "there is no display for a window; run this on a desktop, or draw a PNG with `minegl render`"
            ) from error
        raise no_gl(error) from error

"""A resizable moderngl-window, and the loop that plays a stage in it."""

import signal
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Any, Self

from minegl.compiling import Cancelled, while_compiling
from minegl.errors import BadValue, MineglError
from minegl.kit.clock import Clock
from minegl.kit.controls import Controls
from minegl.kit.hud import scale_of
from minegl.kit.images import Source
from minegl.kit.input import Input
from minegl.kit.macos import quit_closes_windows
from minegl.kit.panes import WHOLE
from minegl.kit.stage import Stage
from minegl.limits import MAX_PIXELS
from minegl.precompile import compile_kernels

if TYPE_CHECKING:
    import moderngl

    from minegl.render.renderer import Renderer

FRAME_CAP = 144  # Frames a second, for systems where vsync does not hold the loop back.
LEAST_CAP = 0.01
CLOSING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")  # No system has them all.


def run(
    stage: Stage,
    title: str = "",
    size: tuple[int, int] = (1280, 720),
    fps: float | None = FRAME_CAP,
    *,
    loading: Source = "miner",
) -> None:
    """Play a stage in a window of its own, until it stops or the window is closed."""
    with Window(title, size, fps, loading=loading) as window:
        window.play(stage)


class Window:
    """A context manager, inside which Ctrl-C and the other signals to end act as the close button does."""

    def __init__(
        self,
        title: str = "",
        size: tuple[int, int] = (1280, 720),
        fps: float | None = FRAME_CAP,
        *,
        loading: Source = "miner",
    ) -> None:
        """`fps` caps the frame rate. None turns off the cap, and vsync too.

        `loading` is the picture that is shown until the first frame.
        """
        if not all(1 <= side <= MAX_PIXELS for side in size):
            raise BadValue(f"a window's size must be from 1 to {MAX_PIXELS:,} pixels each way, not {size}")
        if not (fps is None or fps >= LEAST_CAP):
            raise BadValue(f"a window's frame cap must be at least {LEAST_CAP}, or None, not {fps}")
        self._frame_time = 1 / fps if fps else 0.0
        self._controls = Controls()
        with ExitStack() as cleanup:
            if sys.platform == "darwin":
                cleanup.enter_context(quit_closes_windows())
            self._native = _open(size, vsync=fps is not None)
            cleanup.callback(self._native.close)
            self.ctx: moderngl.Context = self._native.ctx

            # These load OpenGL, so they wait until there is a window.
            from minegl.kit.events import Events
            from minegl.kit.loading import LoadingPicture

            self._events = Events(self._native, self._controls)
            self._loading: LoadingPicture | None = LoadingPicture(self.ctx, loading, self.resolution)
            self.retitle(title)
            self._pump_events()

            from minegl.kit.pads import Pads  # This is slow to load, so the picture comes first.

            self._pads = Pads(self._controls)
            cleanup.callback(self._pads.close)
            cleanup.enter_context(while_compiling(self._on_compiling))
            self._cleanup = cleanup.pop_all()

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

    @property
    def pyglet_window(self) -> Any:
        """For events that `Input` does not carry, such as dropped files."""
        return self._native._window

    def retitle(self, title: str) -> None:
        self._title = title
        name = f"minegl: {title}" if title else "minegl"
        self._native.title = f"Loading {name}" if self._loading else name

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
        from minegl.render.renderer import Renderer

        with Renderer(self.ctx, stage.world) as renderer, stage.speaker.connected():
            self._finish_loading(stage, renderer)
            clock, scripted, last = Clock(), iter(script), time.perf_counter()
            for frame in count() if frames is None else range(frames):
                now = time.perf_counter()
                for _ in range(clock.advance(now - last if frame else 0)):
                    taken = next(scripted, None) or self.take_input(stage)
                    if record is not None:
                        record.append(taken)
                    stage.tick(taken)
                    if stage.stopped:
                        break
                if stage.stopped or self.closing:
                    break
                self._capture(stage.captures_mouse)
                self._native.use()
                if stage.layers is not None or stage.panes[0].area != WHOLE:  # Part may be left empty.
                    self.ctx.clear(0, 0, 0, 1)
                stage.draw(renderer, self.resolution, clock.blend)
                self._events.catch_up()
                self._native.swap_buffers()
                self._pads.poll()
                last = now
                if (spare := now + self._frame_time - time.perf_counter()) > 0:
                    time.sleep(spare)
        # The press that worked a menu and ended this stage must do nothing in the next one.
        self._controls.let_go(stage.used_keys.names)

    def _on_compiling(self) -> None:
        self._pump_events()
        if self._loading and self.closing:
            self._end_loading()  # So it cancels only once, and a save on the way out can still compile.
            raise Cancelled

    def _pump_events(self) -> None:
        """Keep the window alive during a long wait, which may come in the middle of a frame."""
        self._events.collect()
        if self._loading:
            self._loading.draw(self._native._window.get_framebuffer_size())
            self._native._window.flip()

    def _finish_loading(self, stage: Stage, renderer: "Renderer") -> None:
        """Draw one frame unseen and compile the kernels, while the loading picture is up."""
        with suppress(Cancelled):
            if self._loading and not self.closing:
                self._native.use()
                # This comes first, so that other cores compile kernels while it compiles shaders.
                stage.draw(renderer, self.resolution)
                compile_kernels()
        self._end_loading()

    def _end_loading(self) -> None:
        if self._loading:
            self._loading.release()
            self._loading = None
            self.retitle(self._title)

    def take_input(self, stage: Stage) -> Input:
        """All that the player has done since the last tick."""
        pointer, resolution = self._controls.pointer, self.resolution
        record = self._controls.take(*stage.pointed_at(pointer, resolution))
        scale = scale_of(resolution)
        return replace(
            record,
            pointer=(pointer[0] / scale, pointer[1] / scale),
            hud_size=(resolution[0] / scale, resolution[1] / scale),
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

        return Native(title="Loading minegl", size=size, vsync=vsync, aspect_ratio=None, samples=0)
    except Exception as error:  # The libraries' errors have no common base.
        if type(error).__name__ == "NoSuchDisplayException":
            raise MineglError(
                "there is no display for a window; run this on a desktop, or draw a PNG with `minegl render`"
            ) from error
        raise no_gl(error) from error

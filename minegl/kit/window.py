"""A resizable moderngl-window, and the loop that plays a stage in it."""

import signal
import threading
import time
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import count
from typing import TYPE_CHECKING, Any, Self

from minegl.errors import BadValue, MineglError
from minegl.kit.clock import Clock
from minegl.kit.controls import Controls
from minegl.kit.input import KEYS, Input
from minegl.kit.stage import Stage

if TYPE_CHECKING:
    import moderngl

FRAME_CAP = 144  # a second, for where vsync does not hold the loop back
BUTTONS = {1: "mouse_left", 2: "mouse_right", 3: "mouse_middle"}
PYGLET_NAMES = {
    "enter": "RETURN NUM_ENTER",
    "shift": "LSHIFT RSHIFT",
    "ctrl": "LCTRL RCTRL",
    "alt": "LALT RALT",
    "minus": "MINUS NUM_SUBTRACT",
    "equal": "EQUAL PLUS NUM_ADD",
} | {digit: f"_{digit} NUM_{digit}" for digit in "0123456789"}


def run(
    stage: Stage, title: str = "", size: tuple[int, int] = (1280, 720), fps: float | None = FRAME_CAP
) -> None:
    """Play a stage in a window of its own, until it stops or the window is closed."""
    with Window(title, size, fps) as window:
        window.play(stage)


class Window:
    """A context manager, inside which Ctrl-C and SIGTERM act as the close button does, between ticks."""

    def __init__(
        self, title: str = "", size: tuple[int, int] = (1280, 720), fps: float | None = FRAME_CAP
    ) -> None:
        """`fps` caps the frame rate. None takes off the cap, and vsync too."""
        if min(size) < 1 or (fps is not None and fps <= 0):
            raise BadValue(f"a window's size and frame cap must be positive, not {size} and {fps}")
        self._frame_time = 1 / fps if fps else 0.0
        self._native = _open(size, vsync=fps is not None)
        self._controls = Controls()
        self._cleanup = ExitStack()
        self._cleanup.callback(self._native.close)
        self.ctx: moderngl.Context = self._native.ctx
        self.retitle(title)
        self._listen()

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                self._cleanup.callback(signal.signal, number, signal.signal(number, self._on_signal))
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    @property
    def closing(self) -> bool:
        return bool(self._native.is_closing)

    @property
    def resolution(self) -> tuple[int, int]:
        """Of the framebuffer, which on a dense screen has more pixels than the window's size says."""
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
            raise KeyboardInterrupt  # a second Ctrl-C gets out of a tick that never ends
        self._native.is_closing = True

    def _listen(self) -> None:
        from pyglet.window import key

        native, controls = self._native, self._controls
        names = {
            getattr(key, symbol): name
            for name in KEYS
            if name not in BUTTONS.values()
            for symbol in PYGLET_NAMES.get(name, name.upper()).split()
        }

        def on_key(code: int, action: object, _: object) -> None:
            if action != native.keys.ACTION_PRESS:
                controls.release(code)
                # On release, since X11 replaces the window, and would lose that and ignore the next press.
                if code == key.F11:
                    native.fullscreen = not native.fullscreen
            elif code in names:
                controls.press(code, names[code])

        def on_move(x: float, y: float, dx: float = 0, dy: float = 0) -> None:
            ratio = self.resolution[0] / max(native.size[0], 1)
            if controls.captured:
                controls.drag(dx, dy)
            else:  # moderngl-window counts rows from 1; this is the middle of the pixel
                controls.point(x * ratio + 0.5, (y - 1) * ratio + 0.5)

        def on_button(x: float, y: float, button: int) -> None:
            on_move(x, y)
            controls.press(-button, BUTTONS[button])

        native.exit_key = native.fullscreen_key = None
        native.key_event_func = on_key
        native.mouse_position_event_func = native.mouse_drag_event_func = on_move
        native.mouse_press_event_func = on_button
        native.mouse_release_event_func = lambda x, y, button: controls.release(-button)
        native.mouse_scroll_event_func = lambda _, notches: controls.scroll(notches)
        # Keys that are let go in another window are never reported. moderngl-window has no focus event.
        native._window.push_handlers(on_deactivate=controls.release_all)
        # Until the first resize it would keep the size that was asked for, which a dense screen may not give.
        native.on_resize(*native._window.get_size())


def _open(size: tuple[int, int], *, vsync: bool) -> Any:
    import pyglet

    from minegl.render.gl.driver import no_gl
    from minegl.render.gl.headless import make_way

    make_way()
    pyglet.options["shadow_window"] = False
    try:
        from moderngl_window.context.pyglet.window import Window as Native

        return Native(title="minegl", size=size, vsync=vsync, aspect_ratio=None, samples=0)
    except Exception as error:  # the libraries have no common base for these
        if type(error).__name__ == "NoSuchDisplayException":
            raise MineglError(
                "there is no display for a window; run this on a desktop, or draw a PNG with `minegl render`"
            ) from error
        raise no_gl(error) from error

"""Passes the events of a pyglet window to `Controls`, and evens out how the systems differ."""

import sys
from typing import Any

from pyglet.window import key, mouse

from minegl.kit.controls import Controls
from minegl.kit.input import KEYS, PAD_KEYS
from minegl.kit.layouts import Layout

BUTTONS = {mouse.LEFT: "mouse_left", mouse.RIGHT: "mouse_right", mouse.MIDDLE: "mouse_middle"}
# Any other key has its own name in pyglet, in capitals.
PYGLET_NAMES = {
    "enter": "RETURN NUM_ENTER",
    "shift": "LSHIFT RSHIFT",
    "ctrl": "LCTRL RCTRL",
    "alt": "LALT RALT LOPTION ROPTION",
    "minus": "MINUS NUM_SUBTRACT",
    "equal": "EQUAL PLUS NUM_ADD",
} | {digit: f"_{digit} NUM_{digit}" for digit in "0123456789"}
KEY_NAMES = {
    getattr(key, symbol): name
    for name in KEYS
    if name not in (*BUTTONS.values(), *PAD_KEYS)
    for symbol in PYGLET_NAMES.get(name, name.upper()).split()
}


class Events:
    """Its `on_` methods are pyglet's event handlers. pyglet holds them weakly, so keep this object."""

    def __init__(self, native: Any, controls: Controls) -> None:
        """`native` is a moderngl-window, which passes on no events for focus or scale."""
        self._native, self._window, self._controls = native, native._window, controls
        self._windowed_size: tuple[int, int] = native.size
        self._put_off: list[tuple[Any, ...]] = []
        self._collecting = False
        self._layout = Layout(self._window)
        self._pass_on, self._window.dispatch_event = self._window.dispatch_event, self._dispatch
        native.exit_key = native.fullscreen_key = None
        self._window.push_handlers(self)
        self._fit_viewport()  # A dense screen may not give the size that was asked for.

    def collect(self) -> None:
        """Take the system's events, so that it sees a live window, but act on none until `catch_up`.

        This is safe in the middle of a frame, where a resize would not be.
        """
        self._collecting = True
        try:
            self._window.dispatch_events()
        finally:
            self._collecting = False
        if ("on_close",) in self._put_off and self._window.visible:
            self._window.set_visible(False)

    def catch_up(self) -> None:
        events, self._put_off = self._put_off, []
        for event in events:
            self._pass_on(*event)

    def _dispatch(self, name: str, *details: Any) -> Any:
        """Every event comes through here, so all of the window's handlers get keys in any layout."""
        if name in ("on_key_press", "on_key_release"):
            details = self._layout.symbol(details[0], pressed=name == "on_key_press"), details[1]
        if self._collecting:
            return self._put_off.append((name, *details))
        return self._pass_on(name, *details)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if not modifiers & key.MOD_COMMAND:
            if symbol in KEY_NAMES:
                self._controls.press(symbol, KEY_NAMES[symbol])
        elif symbol in (key.Q, key.W):  # These are how a Mac's user quits, and closes a window.
            self._window.dispatch_event("on_close")

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._controls.release(symbol)
        if symbol in (key.LCOMMAND, key.RCOMMAND):  # macOS reports no key that is let go under Command.
            self._controls.release_all()
        elif symbol == key.F11:  # X11 replaces the window, and after a press it would lose the release.
            self._toggle_fullscreen()

    def on_text(self, text: str) -> None:
        if text != "\r":
            self._controls.write(text)

    def on_text_motion(self, motion: int) -> None:
        """Unlike a press of Backspace, this repeats while the key is held."""
        if motion == key.MOTION_BACKSPACE:
            self._controls.erase()

    on_text_motion_select = on_text_motion  # It comes in its place while Shift is held.

    def on_deactivate(self) -> None:
        """Keys that are let go in another window are never reported."""
        self._controls.release_all()
        # On X11, pyglet would take the next press of such a key for a repeat, and drop it.
        getattr(self._window, "pressed_keys", set()).clear()

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        if self._controls.captured:
            self._controls.drag(dx, -dy)
        else:  # pyglet counts window units from the bottom. The pointer is at the middle of its pixel.
            width, height = self._native.size
            ratio = self._native.buffer_width / max(width, 1)
            self._controls.point(x * ratio + 0.5, (height - 1 - y) * ratio + 0.5)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        scale = self._pixels_per_point()  # On macOS a drag comes in points, but other motion in pixels.
        self.on_mouse_motion(x, y, dx * scale, dy * scale)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in BUTTONS:
            self.on_mouse_motion(x, y, 0, 0)
            self._controls.press(-button, BUTTONS[button])  # Negative codes cannot be those of keys.

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._controls.release(-button)

    def on_mouse_scroll(self, x: float, y: float, across: float, notches: float) -> None:
        self._controls.scroll(notches)

    def on_scale(self, scale: float, dpi: int) -> None:
        """On macOS, a move to a screen of another density changes the framebuffer with no `on_resize`."""
        self._fit_viewport()

    def _fit_viewport(self) -> None:
        self._native.on_resize(*self._window.get_size())

    def _toggle_fullscreen(self) -> None:
        if self._window.fullscreen:
            width, height = self._windowed_size
            self._window.set_fullscreen(False, width=width, height=height)
        else:  # On macOS pyglet would note the size in pixels, and bring it back as points.
            width, height = (round(side / self._pixels_per_point()) for side in self._native.buffer_size)
            self._windowed_size = width, height
            self._window.set_fullscreen(True)

    def _pixels_per_point(self) -> float:
        """Only macOS places windows in points. The other systems use pixels."""
        return self._window.scale if sys.platform == "darwin" else 1.0

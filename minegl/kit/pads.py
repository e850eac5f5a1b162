"""Passes the events of pyglet's game controllers to `Controls`."""

import sys
from contextlib import suppress
from math import hypot
from pathlib import Path
from typing import Any

import pyglet

from minegl.kit.controls import Controls, Pad

DEAD_ZONE = 0.2  # A stick at rest is never quite in the middle, so this share of its travel counts as none.
TRIGGER_DEAD_ZONE = 0.05
PRESS, RELEASE = 0.45, 0.3  # A stick or trigger acts as a key. The gap keeps a trembling one from repeating.
BUTTONS = {name: f"pad_{name}" for name in ("a", "b", "x", "y", "back", "start")} | {
    "leftshoulder": "pad_lb",
    "rightshoulder": "pad_rb",
    "leftstick": "pad_ls",
    "rightstick": "pad_rs",
}
TRIGGERS = {"lefttrigger": ("left_trigger", "pad_lt"), "righttrigger": ("right_trigger", "pad_rt")}
LINUX_PATHS = "/dev/input", "/proc/bus/input/devices"  # pyglet needs both, and a container may have neither.


class Pads:
    """Its `on_` methods are pyglet's event handlers. pyglet holds them weakly, so keep this object."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._open: dict[Any, Pad] = {}
        self._watcher = _watcher()
        if self._watcher:
            self._watcher.push_handlers(self)
            for pad in self._watcher.get_controllers():
                self.on_connect(pad)

    def poll(self) -> None:
        if not self._watcher:
            return
        if sys.platform == "darwin":  # There, the window's own event loop reads the pads.
            pyglet.app.platform_event_loop.dispatch_posted_events()
        else:
            pyglet.app.platform_event_loop.step(0)

    def close(self) -> None:
        for pad in list(self._open):
            self.on_disconnect(pad)
            pad.close()
        if self._watcher:
            self._watcher.remove_handlers(self)

    def on_connect(self, pad: Any) -> None:
        if pad not in self._open:
            # It may be gone again, or belong to another program.
            with suppress(pyglet.input.DeviceException, OSError):
                if not pad.device.is_open:  # On Windows, a pad that comes back is the same object.
                    pad.open()
                pad.push_handlers(self)
                self._open[pad] = self._controls.plug()

    def on_disconnect(self, pad: Any) -> None:
        if pad in self._open:
            pad.remove_handlers(self)
            self._controls.unplug(self._open.pop(pad))

    def on_button_press(self, pad: Any, button: str) -> None:
        self._on_button(pad, button, 1.0)

    def on_button_release(self, pad: Any, button: str) -> None:
        self._on_button(pad, button, 0.0)

    def on_dpad_motion(self, pad: Any, vector: Any) -> None:
        self._hold_directions(pad, "pad", vector.x, -vector.y)

    def on_stick_motion(self, pad: Any, stick: str, vector: Any) -> None:
        length = hypot(vector.x, vector.y)
        scale = _past(DEAD_ZONE, length) / length if length else 0.0
        x, y = vector.x * scale, -vector.y * scale  # pyglet's y points up, and the world's points down.
        self._open[pad].leans["left_stick" if stick == "leftstick" else "right_stick"] = x, y
        if scale:
            self._controls.device = "pad"
        if stick == "leftstick":
            self._hold_directions(pad, "stick", x, y)

    def on_trigger_motion(self, pad: Any, trigger: str, value: float) -> None:
        field, key = TRIGGERS[trigger]
        self._open[pad].leans[field] = pull = _past(TRIGGER_DEAD_ZONE, value)
        self._hold(pad, key, pull)

    def _on_button(self, pad: Any, button: str, amount: float) -> None:
        if button in TRIGGERS:  # The triggers of some pads, such as Nintendo's, are plain buttons.
            self.on_trigger_motion(pad, button, amount)
        elif button in BUTTONS:
            self._hold(pad, BUTTONS[button], amount)

    def _hold_directions(self, pad: Any, prefix: str, x: float, y: float) -> None:
        for direction, amount in (("left", -x), ("right", x), ("up", -y), ("down", y)):
            self._hold(pad, f"{prefix}_{direction}", amount)

    def _hold(self, pad: Any, key: str, amount: float) -> None:
        buttons = self._open[pad].buttons
        if amount < RELEASE:
            buttons.release(key)
        elif amount > PRESS and key not in buttons.down:
            buttons.press(key, key)
            self._controls.device = "pad"


def _past(dead_zone: float, amount: float) -> float:
    """From 0 at the edge of the dead zone to 1 at the end of the travel."""
    return min(max((amount - dead_zone) / (1 - dead_zone), 0.0), 1.0)


def _watcher() -> Any:
    """pyglet's list of the pads, or None where the system offers none."""
    if sys.platform == "linux" and not all(Path(path).exists() for path in LINUX_PATHS):
        return None
    try:
        from pyglet.input import ControllerManager

        return ControllerManager()
    except (OSError, AttributeError):  # Some versions of Wine lack a function that pyglet imports.
        return None

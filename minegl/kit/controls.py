"""Gathers the events of a window and of gamepads into one `Input` a tick."""

from collections.abc import Hashable
from math import hypot

from minegl.kit.input import PAD_KEYS, SYMBOLS, Device, Input, Point


class Controls:
    def __init__(self) -> None:
        self.pointer = (0.0, 0.0)
        """Where the pointer is, in pixels of the framebuffer from the top left."""
        self.captured = False
        """Whether the pointer is hidden, with all of its movement counted as a drag."""
        self._down: dict[Hashable, str] = {}  # Names by the device's own codes, as two keys can share a name.
        self._fresh: set[str] = set()
        self._drag = (0.0, 0.0)
        self._wheel = 0.0
        self._leans: dict[Hashable, dict[str, Point]] = {}  # For each pad, its sticks and triggers.
        self._device: Device = "keys"

    def press(self, code: Hashable, name: str) -> None:
        self._forget_symbols(name)
        self._down[code] = name
        self._fresh.add(name)
        self._device = "pad" if name in PAD_KEYS else "keys"

    def is_down(self, code: Hashable) -> bool:
        return code in self._down

    def release(self, code: Hashable) -> None:
        self._forget_symbols(self._down.pop(code, ""))

    def release_all(self) -> None:
        self._down.clear()
        self._leans.clear()

    def point(self, x: float, y: float) -> None:
        if not self.captured and any(name.startswith("mouse") for name in self._down.values()):
            self.drag(x - self.pointer[0], y - self.pointer[1])
        self.pointer = x, y

    def drag(self, dx: float, dy: float) -> None:
        self._drag = self._drag[0] + dx, self._drag[1] + dy

    def scroll(self, notches: float) -> None:
        self._wheel += notches

    def lean(self, pad: Hashable, field: str, amount: Point) -> None:
        """Set a stick or trigger, named as in `Input`. A trigger has only the first of the two numbers."""
        self._leans.setdefault(pad, {})[field] = amount
        if any(amount):
            self._device = "pad"

    def unplug(self, pad: Hashable) -> None:
        """Let go of all that a pad holds. The code of each of its keys is (pad, name)."""
        self._leans.pop(pad, None)
        for name in PAD_KEYS:
            self.release((pad, name))
        self._device = "keys"

    def take(self, mouse: Point, cell: tuple[int, int]) -> Input:
        """All that happened since the last call."""
        fresh = frozenset(self._fresh)
        record = Input(
            fresh.union(self._down.values()),
            fresh,
            mouse,
            cell,
            self._drag,
            self._wheel,
            left_stick=self._furthest("left_stick"),
            right_stick=self._furthest("right_stick"),
            left_trigger=self._furthest("left_trigger")[0],
            right_trigger=self._furthest("right_trigger")[0],
            device=self._device,
        )
        self._fresh, self._drag, self._wheel = set(), (0.0, 0.0), 0.0
        return record

    def _furthest(self, field: str) -> Point:
        """Of several pads, the one that is pushed furthest counts."""
        amounts = [leans[field] for leans in self._leans.values() if field in leans]
        return max(amounts, key=lambda amount: hypot(*amount), default=(0.0, 0.0))

    def _forget_symbols(self, changed: str) -> None:
        # A "1" that is let go under Shift arrives as "!", and would stay down for ever.
        if changed == "shift":
            self._down = {code: name for code, name in self._down.items() if name not in SYMBOLS}

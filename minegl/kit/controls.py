"""Gathers the events of a window and of gamepads into one `Input` a tick."""

from collections.abc import Hashable
from typing import Any

from minegl.kit.input import Device, Input, Point


class Keys:
    """The keys or buttons of one device."""

    def __init__(self) -> None:
        self.down: dict[Hashable, str] = {}
        """Names by the device's own codes, since two keys can share a name."""
        self._fresh: set[str] = set()

    def press(self, code: Hashable, name: str) -> None:
        self.down[code] = name
        self._fresh.add(name)

    def release(self, code: Hashable) -> None:
        self.down.pop(code, None)

    def take(self) -> tuple[frozenset[str], frozenset[str]]:
        """Those that have been down since the last call, and those that went down."""
        fresh, self._fresh = frozenset(self._fresh), set()
        return fresh.union(self.down.values()), fresh


class Pad:
    def __init__(self) -> None:
        self.buttons = Keys()
        self.leans: dict[str, Any] = {}
        """Its sticks and triggers, named as in `Input`."""

    def take(self) -> Input:
        return Input(*self.buttons.take(), device="pad", **self.leans)


class Controls:
    def __init__(self) -> None:
        self.pointer = (0.0, 0.0)
        """Where the pointer is, in pixels of the framebuffer from the top left."""
        self.captured = False
        """Whether the pointer is hidden, with all of its movement counted as a drag."""
        self.device: Device = "keys"
        self._keys = Keys()
        self._pads: list[Pad | None] = []
        self._drag = (0.0, 0.0)
        self._wheel = 0.0
        self._text, self._erased = "", 0

    def press(self, code: Hashable, name: str) -> None:
        self._keys.press(code, name)
        self.device = "keys"

    def release(self, code: Hashable) -> None:
        self._keys.release(code)

    def release_all(self) -> None:
        self._keys.down.clear()
        for pad in filter(None, self._pads):
            pad.buttons.down.clear()
            pad.leans.clear()

    def let_go(self, names: set[str]) -> None:
        """Take these keys for released, until they are pressed again."""
        for keys in (self._keys, *(pad.buttons for pad in self._pads if pad)):
            keys.down = {code: name for code, name in keys.down.items() if name not in names}

    def point(self, x: float, y: float) -> None:
        if not self.captured and any(name.startswith("mouse") for name in self._keys.down.values()):
            self.drag(x - self.pointer[0], y - self.pointer[1])
        self.pointer = x, y

    def drag(self, dx: float, dy: float) -> None:
        self._drag = self._drag[0] + dx, self._drag[1] + dy

    def scroll(self, notches: float) -> None:
        self._wheel += notches

    def write(self, text: str) -> None:
        # Windows sends an emoji or a rare ideograph as two halves, which this joins.
        joined = (self._text + text).encode("utf-16", "surrogatepass")
        self._text = joined.decode("utf-16", "surrogatepass")

    def erase(self) -> None:
        if self._text:
            self._text = self._text[:-1]
        else:
            self._erased += 1

    def plug(self) -> Pad:
        """A new pad takes the first free number, so that the other players keep theirs."""
        if None not in self._pads:
            self._pads.append(None)
        self._pads[self._pads.index(None)] = pad = Pad()
        return pad

    def unplug(self, pad: Pad) -> None:
        self._pads[self._pads.index(pad)] = None
        self.device = "keys"

    def take(self, mouse: Point, cell: tuple[int, int]) -> Input:
        """All that happened since the last call."""
        down, fresh = self._keys.take()
        record = Input(
            down,
            fresh,
            mouse,
            cell,
            self._drag,
            self._wheel,
            device=self.device,
            text=self._text,
            erased=self._erased,
        )
        self._drag, self._wheel, self._text, self._erased = (0.0, 0.0), 0.0, "", 0
        return record.with_pads(pad.take() if pad else None for pad in self._pads)

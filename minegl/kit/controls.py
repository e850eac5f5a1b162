"""Gathers a window's events into one `Input` a tick."""

from minegl.kit.input import SYMBOLS, Input


class Controls:
    def __init__(self) -> None:
        self.pointer = (0.0, 0.0)
        """Where the pointer is, in pixels of the framebuffer from the top left."""
        self.captured = False
        """Whether the pointer is hidden, with all of its movement counted as a drag."""
        self._down: dict[int, str] = {}  # Names by the window's own codes, as two keys can share a name.
        self._fresh: set[str] = set()
        self._drag = (0.0, 0.0)
        self._wheel = 0.0

    def press(self, code: int, name: str) -> None:
        self._forget_symbols(name)
        self._down[code] = name
        self._fresh.add(name)

    def release(self, code: int) -> None:
        self._forget_symbols(self._down.pop(code, ""))

    def release_all(self) -> None:
        self._down.clear()

    def point(self, x: float, y: float) -> None:
        if not self.captured and any(name.startswith("mouse") for name in self._down.values()):
            self.drag(x - self.pointer[0], y - self.pointer[1])
        self.pointer = x, y

    def drag(self, dx: float, dy: float) -> None:
        self._drag = self._drag[0] + dx, self._drag[1] + dy

    def scroll(self, notches: float) -> None:
        self._wheel += notches

    def take(self, mouse: tuple[float, float], cell: tuple[int, int]) -> Input:
        """All that happened since the last call."""
        fresh = frozenset(self._fresh)
        record = Input(fresh.union(self._down.values()), fresh, mouse, cell, self._drag, self._wheel)
        self._fresh, self._drag, self._wheel = set(), (0.0, 0.0), 0.0
        return record

    def _forget_symbols(self, changed: str) -> None:
        # A "1" that is let go under Shift arrives as "!", and would stay down for ever.
        if changed == "shift":
            self._down = {code: name for code, name in self._down.items() if name not in SYMBOLS}
